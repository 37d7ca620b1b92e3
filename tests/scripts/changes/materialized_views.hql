set hive.materializedview.fileformat=textfile;
create table sale (shop string, n int);
insert into sale values ('a', 1), ('a', 2), ('b', 5);
create materialized view totals comment 'by shop' as select shop, sum(n) total from sale group by shop;
create materialized view if not exists totals as select 1;
create materialized view totals as select 1;
select * from totals order by shop;

-- A view that is out of date keeps its rows, and never answers for its tables.
update sale set n = n + 10 where shop = 'a';
select * from totals order by shop;
select shop, sum(n) total from sale group by shop order by shop;
alter materialized view totals rebuild;
select * from totals order by shop;

-- A rebuild drops the partitions that get no rows. Names keep their database.
create materialized view by_shop disable rewrite partitioned on (shop) as select * from sale;
select * from by_shop;
delete from sale where shop = 'a';
insert into sale values ('c', 7);
alter table sale add columns (note string);
create database other;
use other;
alter materialized view default.by_shop rebuild;
use default;
show partitions by_shop;
select * from by_shop;
alter materialized view by_shop enable rewrite;

create view plain as select * from totals;
show materialized views;
show views;
show tables;

insert into totals values ('x', 1);
update totals set total = 0;
delete from totals;
truncate table totals;
load data local inpath '${data}/materialized_views.hql' into table totals;
alter table totals add columns (x int);
alter view totals as select 1;
create or replace view totals as select 1;
drop table totals;
drop view totals;
drop materialized view sale;
alter materialized view plain rebuild;
create temporary table passing (n int);
create materialized view lasting as select * from passing;

alter table sale change n n double;
alter materialized view totals rebuild;
drop table sale;
alter materialized view totals rebuild;
select * from plain order by shop;
drop materialized view totals;
drop materialized view if exists totals;
show materialized views;
