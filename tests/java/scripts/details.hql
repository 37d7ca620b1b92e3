source people.sql;
create temporary function copy as 'example.Copy' using jar '${jar}';
create temporary function inspect as 'example.Inspect';
set hive.local.time.zone=Europe/Oslo;

-- Every type reaches Java and comes back.
create table kinds as
select true as a, -2Y as b, 300S as c, -9223372036854775807L as d, cast(0.1 as float) as e, -1.5E300 as f,
       -12345678901234567890123456.789012BD as g, cast('é' as varchar(3)) as h, cast('x' as char(3)) as i,
       cast('bin' as binary) as j, date '1969-12-31' as k, timestamp '1969-12-31 23:59:58.000000001' as l,
       create_union(1, 7, 'seven') as m, map(1, array(named_struct('s', 0.50))) as n;
select copy(a), copy(b), copy(c), copy(d), copy(e), copy(f), copy(g), copy(h), copy(i), copy(j), copy(k), copy(l),
       copy(m), copy(n)
from kinds;
select inspect(g), inspect(h), inspect(i), inspect(k), inspect(l), inspect(m), inspect(n), inspect(null) from kinds;
select copy(interval '-1-2' year to month), copy(l - timestamp '1970-01-02 00:00:00.5'),
       copy(cast(l as timestamp with local time zone))
from kinds;

-- What a class can see.
create temporary function environment as 'example.Environment';
add file people.sql;
set my.setting=seen;
select substr(environment('file', 'people.sql'), 1, 19), substr(environment('resource', 'people.sql'), 1, 19),
       environment('job', 'my.setting'), environment('session', 'my.setting'), environment('zone', '');
create temporary function with_file as 'example.Environment' using jar '${jar}', file 'people.tsv';
select substr(with_file('file', 'people.tsv'), 3, 3);

-- An evaluator needs no resolver. Groups span many batches and tasks.
create temporary function mean as 'example.WeightedMean$Evaluator';
create temporary function words as 'example.Words';
create table numbers as select pos as i from (select posexplode(split(space(9999), ' ')) as (pos, blank)) t;
set hq.split.bytes=4kb;
select count(*), sum(m) from (select i % 1000 as k, mean(i, 2) as m from numbers group by i % 1000) t;
select mean(distinct i % 10, 1), mean(i, 1), count(*) from numbers;
select max(m) from (select mean(i, 1) over (order by i) as m from numbers where i < 300) t;
select id, (select mean(i, 1) from numbers where i < 3 and i = id) from people order by id;
select count(*), sum(place) from numbers lateral view words(concat(i, ' ', i)) w;
select id, word from people lateral view words(name, 'count') w where word = 'total';
select words(name, 'count') from people where id > 9;

-- Static fields are not shared between tasks that run at once.
create temporary function unruly as 'example.Unruly';
select count(*) from numbers where unruly('share', i) = cast(i as string);

-- SerDes keep to hq's rules for files.
add jar ${jar};
set hive.exec.compress.output=true;
set hive.exec.dynamic.partition.mode=nonstrict;
create table parts (i int) partitioned by (odd int) row format serde 'example.Pairs'
tblproperties ('skip.header.line.count' = '1');
insert into parts partition (odd) select i, i % 2 from numbers;
set hive.exec.compress.output=false;
select odd, count(*), sum(i) from parts group by odd order by odd;
create table made row format serde 'example.Pairs' with serdeproperties ('separator' = ',') stored as sequencefile
as select id, name from people;
alter table made add columns (more int);
select * from made where id = 4;
alter table made set serdeproperties ('keys' = 'name,id');
select * from made where id = '4';
select transform(id, n) row format serde 'example.Pairs' using 'sed s/_col/c/g'
       as (c1 int) row format serde 'example.Pairs'
from people where id = 2;

-- Thrift's class gives the columns.
create table records row format serde 'org.apache.hadoop.hive.serde2.thrift.ThriftDeserializer'
with serdeproperties ('serialization.class' = 'org.apache.hadoop.hive.serde2.thrift.test.IntString',
                      'serialization.format' = 'org.apache.thrift.protocol.TCompactProtocol')
stored as sequencefile;
insert into records select id, name, n from people where id < 4;
select myint, mystring, underscore_int from records;
create table declared (a int, b string, c int) row format serde 'org.apache.hadoop.hive.serde2.thrift.ThriftDeserializer'
with serdeproperties ('serialization.format' = 'org.apache.thrift.protocol.TCompactProtocol')
stored as sequencefile location '${hiveconf:hive.metastore.warehouse.dir}/records';
select * from declared;

create temporary function initials as 'example.Initials';
describe function initials;
