create database shop;
use shop;
create table sales (item string, n int);
insert into sales values ('tea', 2), ('jam', 5);
create view big (what comment 'its name', amount) as with s as (select * from sales) select * from s where n > 3;
use default;
select * from shop.big;
describe shop.big;
show views in shop;
show create table shop.big;

create view v as select item from shop.sales;
create view v as select 1;
create or replace view v as select n from shop.sales where n = 2;
select * from v;
create view w as select * from v;
alter view v as select * from w;
alter view w rename to x;
select * from x;

create view wrong (a, b) as select 1;
create or replace view shop.sales as select 1;
alter table v set tblproperties ('a' = 'b');
alter view shop.sales rename to y;
drop table v;
drop view shop.sales;

create view by_n partitioned on (item) as select item, n from shop.sales;
create view by_n partitioned on (n) as select item, n from shop.sales;
alter view by_n add partition (n = 5);
show partitions by_n;
alter view by_n as select item from shop.sales;
alter view by_n drop partition (n = 5);
drop view by_n;
show tables;
