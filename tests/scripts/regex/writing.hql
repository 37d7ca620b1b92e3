create table pairs (k string, v string)
row format serde 'org.apache.hadoop.hive.contrib.serde2.RegexSerDe'
with serdeproperties ('input.regex' = '<(\\w+)> (.*)', 'output.format.string' = '<%1$s> %2$s')
location '${tmp}/pairs' tblproperties ('skip.header.line.count' = '1');
insert into pairs values ('a', 'x y'), ('b', null);
select * from pairs;
create external table lines (line string) location '${tmp}/pairs';
select * from lines;
insert overwrite table pairs select 'no word', 'z';

create table sizes (name string, n int)
row format serde 'org.apache.hadoop.hive.serde2.RegexSerDe' with serdeproperties ('input.regex' = '(.*)=(.*)');
insert into sizes values ('a', 1);
alter table sizes set serdeproperties ('output.format.string' = '%s=%03d');
insert into sizes values ('a', 1);
select * from sizes;
