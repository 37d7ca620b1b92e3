-- Enough rows for a radix sort. Each query counts the neighbours that are out of order.
create table keys as
select (pos * 7919) % 3001 - 1500 as n, ((pos * 7919) % 3001 - 1500) * 1000000000000000000000BD as wide,
       concat('a prefix longer than sixteen bytes ', (pos * 31) % 3001) as label, pos % 5 as kind
from (select posexplode(split(space(3000), ' ')) as (pos, blank)) t;

select count(*), sum(if(n = place - 1501, 0, 1)) from (select n, row_number() over (order by n) as place from keys) t;
select count(*), sum(if(n = 1501 - place, 0, 1))
from (select n, row_number() over (order by wide desc) as place from keys) t;
select count(*), sum(if(earlier >= label, 1, 0))
from (select label, lag(label) over (partition by kind order by label) as earlier from keys) t;
