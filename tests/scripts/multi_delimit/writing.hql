create table t (a string, n decimal(4,1), tags array<int>)
row format serde 'org.apache.hadoop.hive.serde2.MultiDelimitSerDe'
with serdeproperties ('field.delim' = '→←', 'collection.delim' = ',')
location '${tmp}/t' tblproperties ('skip.header.line.count' = '1');
insert into t select 'a→b', 1.5, array(1, 2) union all select null, null, array(3);
select * from t order by a;
create external table lines (line string) location '${tmp}/t';
-- unordered
select * from lines;

create table plain (a string, b string) row format serde 'org.apache.hadoop.hive.serde2.MultiDelimitSerDe'
with serdeproperties ('field.delim' = '||');
insert into plain values ('x|', 'y');
select * from plain;

alter table plain set serdeproperties ('escape.delim' = '\\');
insert overwrite table plain select 'x|', 'y||z\\';
select * from plain;
