-- What format-1.tar.gz was made with, in the folder above `warehouse`.
set hive.exec.dynamic.partition.mode=nonstrict;

create database shop comment 'A small shop' with dbproperties ('team'='sales');
use shop;

create table items (
  id int, name varchar(20) not null comment 'As printed', price decimal(8,2) default 1.00,
  tags array<string>, size struct<width:int,depth:int>, stock map<string,int>,
  constraint items_key primary key (id) disable novalidate)
comment 'What is sold'
row format delimited fields terminated by '|' collection items terminated by ',' map keys terminated by '='
tblproperties ('origin'='fixture');
insert into items select 1, 'tea', 2.50, array('hot', 'dry'), named_struct('width', 3, 'depth', 4), map('Oslo', 7);
analyze table items compute statistics for columns id, price;

create table sales (item int, count int check (count > 0),
  constraint sales_item foreign key (item) references items (id) disable novalidate)
partitioned by (day date, city string)
clustered by (item) sorted by (item desc) into 2 buckets;
insert into sales partition (day, city) values (1, 2, '2024-03-05', 'Oslo'), (1, 3, '2024-03-06', 'a/b'), (1, 4, '2024-03-06', null);
alter table sales add columns (note string);

create table visits (page string) skewed by (page) on ('home') stored as sequencefile;
insert into visits values ('home');
create external table notes (text string) stored as avro;

create view best (name) comment 'Sold more than twice' as select distinct name from items join sales on id = item where count > 2;
create materialized view totals stored as textfile as select day, sum(count) as total from sales group by day;

create role clerks;
grant role clerks to user ann with admin option;
grant select, insert on table sales to role clerks;
grant select on table best to user bob with grant option;

create table dropped as select 1 as n;
drop table dropped;
