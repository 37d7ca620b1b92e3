create table readings (site string, id int, k int, v int);
insert into readings values ('a', 1, null, 1), ('a', 2, 1, 2), ('a', 3, 2, null), ('a', 4, 2, 8), ('a', 5, 5, 16),
  ('b', 6, 1, null), ('b', 7, 9, 64);

select id, sum(v) over (partition by site), sum(v) over (partition by site order by k), count(*) over (),
  sum(v) over (w rows unbounded preceding), sum(v) over (w rows between 1 preceding and 1 following),
  sum(v) over (w rows between current row and unbounded following),
  count(v) over (w rows between 3 preceding and 2 preceding), max(v) over (w rows between 2 following and 3 following)
from readings window w as (partition by site order by id) order by id;

select id, sum(v) over (w range 1 preceding), sum(v) over (w range between current row and 3 following),
  sum(v) over (w range between 4 preceding and 1 preceding), sum(v) over (w range between unbounded preceding and 1 following),
  sum(v) over (partition by site order by k desc range 3 preceding),
  sum(v) over (order by site, k range between current row and unbounded following)
from readings window w as (partition by site order by k) order by id;

select id, first_value(v) over w, last_value(v) over w, first_value(v, true) over w, last_value(v, true) over w,
  last_value(v, true) over (partition by site order by id), first_value(v) over (order by id rows between 6 following and 7 following)
from readings window w as (partition by site order by id rows between current row and 1 following) order by id;

select id, count(distinct k) over (partition by site), sum(distinct k) over (partition by site order by id),
  count(distinct k) over (order by id rows 2 preceding), collect_list(v) over (partition by site order by id),
  collect_set(k) over (order by id rows 1 preceding), avg(v) over (partition by site order by id rows 1 preceding)
from readings order by id;

-- A date's distance is in days, a timestamp's in seconds.
create table visits (id int, day date, moment timestamp, price decimal(5,2), weight double);
insert into visits values (1, '2020-02-27', '2020-01-01 00:00:00', 1.00, 0.5), (2, '2020-02-29', '2020-01-01 00:01:00', 2.00, 1.5),
  (3, '2020-03-03', '2020-01-01 00:02:00.5', 3.01, 2.75);
select id, count(*) over (order by day range 2 preceding), count(*) over (order by moment range 60 preceding),
  sum(price) over (order by price range 1 preceding), sum(weight) over (order by weight range 1 preceding)
from visits order by id;
