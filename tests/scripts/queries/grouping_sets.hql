source shop.sql;
select city, item, sum(n), grouping__id from sales group by city, item with rollup order by 4, 1, 2;
select city, item, count(*), grouping(city), grouping(city, item)
from sales where city = 'Oslo' group by cube (city, item) order by 5, 2;
select city, item, count(distinct n) from sales where city is not null
group by city, item grouping sets (city, item, ()) order by grouping__id, city, item;
select item, sum(n) from sales group by grouping sets ((item), ()) having grouping(item) = 1;
-- An aggregate sees a key's value even in the sets that leave the key out.
select n, sum(n) from sales where id < 3 group by rollup (n) order by n;
select city, count(*), sum(n) from nothing group by rollup (city);
select item, sum(n), rank() over (partition by grouping(item) order by sum(n) desc)
from sales group by rollup (item) order by item;
