-- variants: default tiny-batches
create table people (id int, who struct<age:int>) stored as jsonfile;
load data local inpath '${data}/bad.json' into table people;
select count(*) from people;

-- Which records are skipped does not depend on the columns that are read.
alter table people set serdeproperties ('ignore.malformed.json' = 'true');
select * from people;
select count(*) from people;
alter table people set serdeproperties ('ignore.malformed.json' = 'false');

load data local inpath '${data}/one_array.json' overwrite into table people;
select * from people;

create table lines_of (line string) location '${tmp}/mismatch';
insert into lines_of values ('{"id": 1, "who": [{"age": 1}, {"age": 300}]}');
create external table families (id int, who array<struct<age:tinyint>>) stored as jsonfile location '${tmp}/mismatch';
select who from families;

create table doubtful (ok boolean, paid decimal(5,2)) stored as jsonfile;
load data local inpath '${data}/doubtful.json' into table doubtful;
select * from doubtful;
