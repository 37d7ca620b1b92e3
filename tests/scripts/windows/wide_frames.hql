-- Wide frames are put together from partial results. Each is compared with a formula or a join.
create table numbers as
select n, n % 3 as part, (n * 7919) % 1000 as v from (select posexplode(split(space(6999), ' ')) as (n, blank)) t;

select count(*), sum(if(running = n * (n + 1) / 2, 0, 1)), sum(if(rest = 6999 * 3500 - n * (n - 1) / 2, 0, 1)),
  sum(if(near = least(n, 700) + 1 + least(6999 - n, 300), 0, 1)), sum(if(kinds = least(n + 1, 1000), 0, 1))
from (
  select n, sum(n) over (order by n) as running,
    sum(n) over (order by n rows between current row and unbounded following) as rest,
    count(*) over (order by n range between 700 preceding and 300 following) as near,
    count(distinct v) over (order by n) as kinds
  from numbers) t;

with windowed as (
  select n, max(v) over w as most, avg(v) over w as mean, collect_list(n) over w as members,
    min(concat('number ', v, ' as text')) over (partition by part order by n) as least_text
  from numbers where n < 600 window w as (partition by part order by n rows between 70 preceding and 5 following)),
joined as (
  select a.n, max(if(b.n >= a.n - 210, b.v, null)) as most, avg(if(b.n >= a.n - 210, b.v, null)) as mean,
    sort_array(collect_list(if(b.n >= a.n - 210, b.n, null))) as members,
    min(if(b.n <= a.n, concat('number ', b.v, ' as text'), null)) as least_text
  from numbers a join numbers b on a.part = b.part where a.n < 600 and b.n < 600 and b.n <= a.n + 15 group by a.n)
select count(*) from windowed w join joined j on w.n = j.n
where w.most = j.most and w.mean = j.mean and w.members = j.members and w.least_text = j.least_text;

-- Many small partitions.
select count(*), sum(place), sum(total) from (
  select row_number() over (partition by n div 2 order by n) as place, sum(n) over (partition by n div 2) as total
  from numbers) t;
