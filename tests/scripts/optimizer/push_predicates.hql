-- variants: default
source tables.sql;

-- A condition on a key passes GROUP BY and UNION ALL; one on an aggregate stays.
explain logical
select * from (
  select id, count(*) n from (select id from staff union all select id from teams) u group by id) g
where id > 5 and n = 1;

-- ON filters only the side that may be missing, and WHERE only the other.
explain logical
select name from staff s left join teams t on s.team = t.id and city = 'Oslo' and pay > 20 where name <> 'bo';

-- Nothing passes a LIMIT.
explain logical select * from (select id from staff order by id limit 3) s where id > 1;
