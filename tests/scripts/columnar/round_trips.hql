create table source as
select 1 as id, cast('0001-01-01 00:00:00.000000001' as timestamp) as t, cast('ab' as char(4)) as c,
       map('k', array(named_struct('a', 1), null)) as m
union all
select 2, cast('9999-12-31 23:59:59.999999999' as timestamp), null, map('e', array(named_struct('a', 5)));

create table p stored as parquet tblproperties ('parquet.compression'='ZSTD') as select * from source;
create table o stored as orc tblproperties ('orc.compress'='SNAPPY', 'orc.bloom.filter.columns'='id') as select * from source;
select id, t, concat('<', c, '>'), m from p order by id;
select id, t, concat('<', c, '>'), m from o order by id;
select id from o where id = 2;
select id from o where c is null and id > 1 and id in (2, 3);
select count(*) from p where id > 2 or id < 1;

create table unions (u uniontype<int,string>) stored as orc;
insert into unions select create_union(id - 1, id, 'two') from source;
-- unordered
select * from unions;

create table by_day (n int) partitioned by (day string) stored as parquet;
set hive.exec.dynamic.partition.mode=nonstrict;
insert into by_day partition (day) select id, concat('d', id) from source;
select * from by_day order by n;

create table bad_codec (n int) stored as parquet tblproperties ('parquet.compression'='lzma');
insert into bad_codec values (1);
create table bad_type (u uniontype<int,string>) stored as parquet;
insert into bad_type select * from unions;
select count(*) from bad_type;
