-- variants: default
set hq.run.as=alice;
create table t (n int) partitioned by (p string);
insert into t partition (p='a') values (1);
create table flat (n int);
insert into flat values (1), (2);

-- Without a privilege, nothing of a table is open.
set hq.run.as=bob;
select * from t;
select 1 where exists (select 1 from t);
with c as (select * from t) select * from c;
explain select * from t;
create table copy as select * from t;
create table copy like t;
describe t;
show columns in t;
show partitions t;
show tblproperties t;
show table extended like 't';
show table extended like 't' partition (p='a');
insert into t partition (p='a') values (2);
from (select 1 n) s insert into flat select n;
update flat set n = 0;
delete from flat;
merge into flat using (select 1 k) s on n = k when matched then delete;
analyze table t compute statistics;
msck repair table t;
alter table t add partition (p='b');
alter table t drop partition (p='a');
lock table t shared;
grant select on t to user bob;
show tables;

set hq.run.as=alice;
grant select on table t to user bob;
grant select, update on flat to user bob;
set hq.run.as=bob;
select * from t;
show partitions t;
update flat set n = n * 10 where n = 1;
merge into flat using (select 2 k) s on n = k when matched then update set n = 20 when not matched then insert values (k);
-- These need the grant option.
show create table t;
grant select on t to user carol;

-- Overwriting also deletes.
set hq.run.as=alice;
grant insert on t to user bob;
set hq.run.as=bob;
insert into t partition (p='b') values (2);
alter table t add partition (p='c');
insert overwrite table t partition (p='b') values (3);
create table mine like t;
alter table mine exchange partition (p='a') with table t;

-- No privilege makes an owner.
set hq.run.as=alice;
grant all on t to user bob with grant option;
set hq.run.as=bob;
insert overwrite table t partition (p='b') values (3);
alter table t drop partition (p='c');
truncate table t;
alter table t add columns (m int);
alter table t rename to u;
alter table t set owner user bob;
lock table t exclusive;
drop table t;

-- A grantor takes back only their own grants, and an owner any.
grant select on t to user carol;
revoke select on t from user bob;
set hq.run.as=carol;
select * from t order by p;
set hq.run.as=alice;
revoke select on t from user carol;
revoke select on t from user carol;
revoke grant option for select on t from user bob;
set hq.run.as=carol;
select * from t;
set hq.run.as=bob;
grant select on t to user carol;

-- Grants follow a renamed table, and end with it.
set hq.run.as=alice;
alter table flat rename to level;
set hq.run.as=bob;
select * from level order by n;
set hq.run.as=alice;
drop table level;
create table level (n int);
alter table level set owner user bob;
set hq.run.as=bob;
select * from level;

-- Only the owner of a database makes tables in it.
create database b;
create table b.x (n int);
set hq.run.as=alice;
create table b.y (n int);
create view b.y as select 1;
alter table level rename to b.y;
drop database b cascade;
set hq.run.as=bob;
alter database b set owner user alice;
grant select on database b to user alice;

-- A database's grants hold for all its tables.
set hq.run.as=;
grant select on database b to user alice;
create table b.z as select 7 n;
set hq.run.as=alice;
select * from b.z;
insert into b.z values (8);
set hq.run.as=bob;
select * from b.z;
drop database b cascade;

set hq.run.as=;
grant select (n) on t to user bob;
grant select on t partition (p='a') to user bob;
grant select on t to group staff;
grant drop on t to user bob;
grant select on missing to user bob;
grant select on t to role missing;
