source shop.sql;
select id, n from sales order by n;
select id from sales order by n desc;
select id from sales order by city nulls last, n desc nulls first;
select id, -id as n from sales order by n limit 2;
select id, -id as n from sales s order by s.n desc limit 2;
select * from sales order by 4 desc limit 1;
select id from sales order by id limit 2, 2;
select id from sales order by id limit 2 offset 5;
select id from sales limit 0;
select distinct item from sales order by length(item), item desc;
select id from (select id from sales order by id desc limit 3) s order by id limit 1;
select id from sales sort by id desc limit 2;
-- unordered
select id, city from sales where id < 4 distribute by city sort by id;
-- unordered
select item from sales where id < 3 cluster by item;
