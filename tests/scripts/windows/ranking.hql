create table scores (team string, id int, score int);
insert into scores values ('a', 1, 10), ('a', 2, 20), ('a', 3, 20), ('a', 4, 30), ('a', 5, null),
  ('b', 6, 5), (null, 7, 1), (null, 8, 1);
select id, row_number() over (partition by team order by score, id), rank() over w, dense_rank() over w,
  percent_rank() over w, cume_dist() over w, ntile(3) over (partition by team order by id)
from scores window w as (partition by team order by score) order by id;
select id, rank() over (order by score desc), rank() over (order by score desc nulls first), rank() over ()
from scores order by id;
select id, lag(score) over w, lead(score, 2) over w, lag(score, 1, -id) over w, lead(team, 1, 'the end of the team') over w,
  lag(score, 0) over w, lead(array(id)) over w
from scores window w as (partition by team order by id) order by id;
select team, id from (select *, row_number() over (partition by team order by score desc, id) as n from scores) t
where n = 1 order by id;
select team, sum(score), rank() over (order by sum(score) desc) from scores group by team order by team;
select rank() over (order by id) from scores where id > 100;

select rank(id) over (order by id) from scores;
select ntile(0) over (order by id) from scores;
select lag(id, -1) over (order by id) from scores;
select lag(id, score) over (order by id) from scores;
