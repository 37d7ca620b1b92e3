create database shop;
create table shop.sales (n int) partitioned by (day int);
insert into shop.sales partition (day=1) values (1);
create table kept as select 2 as n;
create view v as select n + 1 as m from kept;
create role clerks;
check catalog;
backup catalog to '${tmp}/backup';
backup catalog to '${tmp}/backup';

drop view v;
drop role clerks;
alter table kept add columns (s string);
insert into shop.sales partition (day=2) values (2);
create table later as select 3 as n;
restore catalog from '${tmp}/backup';
show tables;
show roles;
select * from v;
select * from shop.sales;

-- The files are as they were before the restore.
check catalog;
msck repair table shop.sales;
create table later (n int);
select * from later;
check catalog;

restore catalog from '${data}/backup.hql';
restore catalog from '${tmp}/nothing';
