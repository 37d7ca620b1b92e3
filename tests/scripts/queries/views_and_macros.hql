source shop.sql;
create view tea (place, cups) as select city, n from sales where item = 'tea';
create view big as select * from tea where cups > 3;
select place, cups from big order by cups;
select count(*) from tea a join tea b on a.place = b.place;
-- A view's names keep their meaning in another database and under a WITH.
create database other;
use other;
with sales as (select 1) select count(*) from default.tea;
use default;

create view everything as select * from nothing;
insert into nothing values (1, 'a', 'b', 2);
alter table nothing add columns (extra int);
select * from everything;
drop table nothing;
select * from everything;

create temporary macro twice(x int) x * 2;
create temporary macro four_times(x int) twice(twice(x));
select twice(n), four_times('5') from sales where id = 1;
select twice(sum(n)) from sales;
select twice(1, 2);
