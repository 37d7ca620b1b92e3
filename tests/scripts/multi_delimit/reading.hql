-- Which values are read, and so warned of, depends on the plan.
-- variants: default tiny-batches
create table t (id int, name string, tags array<string>, counts map<string,int>)
row format serde 'org.apache.hadoop.hive.contrib.serde2.MultiDelimitSerDe'
with serdeproperties ('field.delim' = '||', 'collection.delim' = ',', 'mapkey.delim' = ':');
load data local inpath '${data}/rows.txt' into table t;
select name, tags from t where id = 2;
select * from t;

create table two (id string, rest string) row format serde 'org.apache.hadoop.hive.serde2.MultiDelimitSerDe'
with serdeproperties ('field.delim' = '||', 'serialization.last.column.takes.rest' = 'true');
load data local inpath '${data}/rows.txt' into table two;
select rest from two where id = '1';

create table bad (id int) row format serde 'org.apache.hadoop.hive.serde2.MultiDelimitSerDe';
