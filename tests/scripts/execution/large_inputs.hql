-- Enough rows for several tasks, partitioned shuffles and hash tables that are built in parallel.
-- variants: default unoptimized shuffle-joins
set hq.batch.rows=64;
set hq.split.bytes=32kb;
set hq.task.slots=2;
create table numbers as
select a.pos * 200 + b.pos as n
from (select posexplode(split(space(199), ' '))) a cross join (select posexplode(split(space(199), ' '))) b;

select count(*), sum(n), count(distinct n), count(distinct n % 1000) from numbers;
select count(*), sum(c), min(c), max(c) from (select concat('group number ', n div 3), count(*) c from numbers
  group by concat('group number ', n div 3)) g;
select n from numbers order by n % 1000 desc, n limit 3;
select n from numbers order by n limit 39998, 5;
select count(*) from (select n from numbers limit 777) x;

select count(*), sum(b.n) from numbers a join numbers b on a.n = b.n * 2;
select count(*), count(a.n), count(b.n) from numbers a full join numbers b on a.n * 1000 = (b.n + 30000) * 1000;
select count(*) from numbers a where exists (select 1 from numbers b where a.n % 7 = b.n % 3);

-- A build side above the limit turns the map join into a shuffle join.
set hq.mapjoin.max.bytes=1kb;
select count(*), sum(b.n) from numbers a join numbers b on a.n = b.n * 2;
select count(*), count(a.n), count(b.n) from numbers a full join numbers b on a.n * 1000 = (b.n + 30000) * 1000;
select count(*), count(c.n) from numbers a join numbers b on a.n = b.n left join numbers c on b.n = c.n + 100;
