source shop.sql;
with tea as (select * from sales where item = 'tea') select sum(n) from tea;
with totals (place, total) as (select city, sum(n) from sales group by city)
select a.place, b.place from totals a join totals b on a.total = b.total + 2;
with later as (select id + 1 as id from sooner), sooner as (select 1 as id) select id from later;
-- Inside its own definition the name still means the table.
with sales as (select id from sales where id = 6) select * from sales;
with sales as (select 0 as id) select count(*) from default.sales;
with v as (select 1 as x) select x from (with v as (select 2 as x) select x from v) nested;
with top as (select max(n) as n from sales) select id from sales where n in (select n from top);
with v as (select 1 as x) select x from v union all select x from v;
with v as (select * from sales where id = 1) insert into nothing select * from v;
with v as (select * from nothing) from v select city;
with loop as (select * from loop) select * from loop;
with v as (select 1), v as (select 2) select * from v;
