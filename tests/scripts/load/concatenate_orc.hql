create table t (n int, tags array<string>) partitioned by (p int) stored as orc;
insert into t partition (p = 1) select 1, array('a');
insert into t partition (p = 1) select 2, array('b', null);
insert into t partition (p = 2) select 3, array('c');
insert into t partition (p = 2) select 4, array('d');
alter table t partition (p = 1) concatenate;
select p, count(distinct input__file__name) from t group by p order by p;

-- The merged file has the table's columns.
alter table t change n n bigint;
alter table t add columns (note string);
alter table t partition (p = 2) concatenate;
select * from t;
describe t partition (p = 2);

-- A file must have the format of the table that it is loaded into.
load data local inpath 'first.csv' into table t partition (p = 3);
insert overwrite directory '${tmp}/orc' stored as orc select 1;
create table plain (n int);
load data inpath '${tmp}/orc' into table plain;

set hq.split.bytes=1kb;
set hive.exec.dynamic.partition.mode=nonstrict;
insert into plain select pos from (select posexplode(split(space(29999), ' '))) s;
insert overwrite table t partition (p) select n, array('x'), null, n % 2 + 1 from plain;
select p, count(distinct input__file__name), sum(n) from t group by p order by p;
