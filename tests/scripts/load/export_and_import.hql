create table plain (item string, n int) row format delimited fields terminated by ',';
load data local inpath 'first.csv' into table plain;
export table plain to '${tmp}/plain';
export table plain to '${tmp}/plain';
import from '${tmp}/plain';
drop table plain;
import from '${tmp}/plain';
select * from plain;
import external table in_place from '${tmp}/plain';
select count(*) from in_place;

create table other (item string);
import table other from '${tmp}/plain';
import from '${tmp}';

create table parts (item string) partitioned by (n int);
insert into parts partition (n = 1) values ('tea');
insert into parts partition (n = 2) values ('jam');
export table parts to '${tmp}/parts';
import table copy partition (n = 2) from '${tmp}/parts';
select * from copy;
import table copy from '${tmp}/parts';
import table copy partition (n = 3) from '${tmp}/parts';
import table copy partition (n = 1) from '${tmp}/parts';
select * from copy order by n;
