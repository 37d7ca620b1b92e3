create table sales (shop string, n int, price decimal(7,2), weight double, day date, note string);
insert into sales values
  ('a', 1, 1.10, 0.5, '2020-01-03', 'pear'), ('a', 2, 2.25, null, '2020-01-01', 'a rather long remark'),
  ('a', null, null, 1.5, null, null), ('b', 7, -3.00, 2, '2021-06-30', '12'), ('b', 7, 0.01, 4, '2019-12-31', '0.5'),
  ('c', null, null, null, null, null);
select shop, count(*), count(n), sum(n), avg(n), min(n), max(n) from sales group by shop order by shop;
select shop, sum(price), avg(price), min(price), sum(weight), avg(weight), max(weight) from sales group by shop order by shop;
select shop, min(day), max(day), min(note), max(note), sum(note) from sales group by shop order by shop;
select count(*), count(distinct n), count(distinct shop, n), sum(distinct n), avg(price), max(n > 1), min(n > 1) from sales;
select count(*), count(n), sum(n), avg(price), min(note), collect_list(n) from sales where n > 100;
select max(struct(n, note)), min(array(weight, 1D)) from sales where n is not null and weight is not null;
select shop, sort_array(collect_list(n)), sort_array(collect_set(n)), sort_array(collect_set(note)) from sales
group by shop order by shop;
select sort_array(collect_set(array(shop))) from sales;

-- A bigint wraps round. A decimal grows past 64 bits, and is NULL past 38 digits.
create table big (n bigint, d decimal(18,0), wide decimal(38,0), x double);
insert into big select 9223372036854775807, 999999999999999999, 90000000000000000000000000000000000000BD, x
from (select explode(array(1D, 2D, 3D, 4D, 5D, 6D, 7D, 8D, 9D, cast('NaN' as double))) as x) t;
select sum(n), avg(n), sum(d), avg(d), sum(wide), max(wide), min(x), max(x) from big;
select x < 100, sum(d), sum(wide) from big where x < 100 group by x < 100;

select sum(day) from sales;
select max(map(1, 2)) from sales;
select avg(n, n) from sales;
