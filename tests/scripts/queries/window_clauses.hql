source shop.sql;
select id, sum(n) over w, row_number() over (w order by id desc) from sales
where city = 'Oslo' window w as (partition by city) order by id;
select id, sum(id) over (by_id rows between 1 preceding and current row) from sales
where id < 4 window by_id as (order by id) order by id;
select item, sum(n), sum(sum(n)) over () from sales group by item order by item;
select id from sales order by row_number() over (order by n desc) limit 1;
select distinct item, count(*) over (partition by item) from sales order by item;
select city, id from sales qualify row_number() over (partition by city order by id desc) = 1 order by id;
-- QUALIFY's other terms do not change what the window sees.
select id, rank() over (order by id) as place from sales qualify place < 4 and item = 'jam';
select id, sum(id - lag(id, 1, 0)) over (order by id) from sales where id in (2, 5) order by id;
