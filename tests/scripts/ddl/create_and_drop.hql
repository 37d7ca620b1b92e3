create table Items (ID int comment 'the key', tags map<string, array<int>>) partitioned by (day date);
describe items;
create table items (x int);
create table if not exists items (x int);
create table copy like items;
show columns in copy;

create table made as select 1 as one, 'a', 2.50 as price;
describe made;
select * from made;
create table if not exists made as select 2;

-- A failed query leaves no table.
create table broken as select assert_true(one = 2) is null as checked from made;
show tables;

-- Dropping removes the files of a managed table only.
create external table outside (n int) location '${tmp}/outside';
insert into outside values (7);
drop table outside;
create table inside (n int) location '${tmp}/outside';
select * from inside;
drop table inside;
create external table outside (n int) location '${tmp}/outside';
select count(*) from outside;

truncate table outside;
truncate table made;
select count(*) from made;

drop table nothing;
set hive.exec.drop.ignorenonexistent=false;
drop table mde;
drop table if exists mde;
