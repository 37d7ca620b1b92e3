-- The rows take about 20 MB, so shuffles spill and are cut into more partitions than usual.
-- variants: default shuffle-joins
create table wide as
select a.pos * 400 + b.pos as n, concat('a row of some width, number ', a.pos * 400 + b.pos) as words
from (select posexplode(split(space(599), ' '))) a cross join (select posexplode(split(space(399), ' '))) b;

set hq.memory.limit=6mb;
set hq.batch.rows=128;
set hq.task.slots=2;
select count(*), sum(a.n - b.n), max(b.words) from wide a join wide b on a.words = b.words;
select count(*), max(c) from (select words, count(*) c, max(n) from wide group by words) g;
select sum(place) from (select row_number() over (partition by n div 4 order by words desc) place from wide) w;

create table sorted as select n, words from wide order by n desc;
select n from sorted limit 2;
select n from sorted limit 119999, 2;
select n from sorted limit 239998, 5;

select max(place) from (select row_number() over (order by words) place from wide) w;

set hq.spill.dir=${tmp}/missing;
select count(distinct words) from wide;
