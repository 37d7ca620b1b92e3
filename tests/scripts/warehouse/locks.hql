create database shop;
create table shop.sales (n int) partitioned by (year int, city string);
alter table shop.sales add partition (year=2024, city='a/b') partition (year=2025, city='Oslo');
create table t (n int);
create view v as select * from t;

show locks;
lock table t shared;
lock table shop.sales partition (year='02024', city='a/b') exclusive;
lock table shop.sales partition (year=2025) shared;
lock database shop shared;
show locks;
select 'of a table';
show locks shop.sales;
select 'of a partition';
show locks shop.sales partition (year=2025, city='Oslo');
select 'of a database';
show locks database default;

-- A session's own locks never hold it up, and locking again changes the mode.
insert overwrite table t values (1);
lock table t exclusive;
select * from t;
show locks t;

-- A lock is on a name, and outlasts the table.
drop table t;
unlock table t;
unlock table t;
unlock table shop.sales;
unlock table shop.sales partition (year=2024, city='a/b');
unlock table shop.sales partition (year=2025);
unlock database shop;
show locks;

lock table nothing shared;
lock database nothing shared;
lock table v shared;
lock table shop.sales partition (year=1999, city='Oslo') shared;
lock table shop.sales partition (city='Oslo') shared;
