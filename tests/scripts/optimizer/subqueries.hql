source tables.sql;

-- A count over no rows is 0.
-- unordered
select id, (select count(*) from staff s where s.team = t.id) from teams t;
select id from teams t where 0 = (select count(*) from staff s where s.team = t.id) and id is not null;

-- HAVING can take away an aggregate's only row.
-- unordered
select id, (select count(*) from staff s where s.team = t.id having count(*) < 2) from teams t;

-- NOT IN is never true when the list has a NULL, and always when it is empty.
select count(*) from staff where team not in (select id from teams);
select name from staff where team not in (select id from teams where id is not null);
select count(*) from staff where team not in (select id from teams where budget < 0);
-- unordered
select name, team in (select id from teams t where t.budget < s.pay) from staff s;

-- Text that is no number matches no number, and does not count as NULL.
select count(*) from staff where id not in (select if(id = 10, '2', city) from teams);
select count(*) from teams where city not in (select id from staff);
select count(*) from staff where id not in (select if(id = 10, null, city) from teams);

-- Correlations that are no equalities.
-- unordered
select name, (select count(*) from staff o where o.pay > s.pay) from staff s;
-- unordered
select name from staff s where pay > (select min(budget) from teams t where t.id < s.team or t.id = 10 * s.id);

-- LIMIT and GROUP BY apply to each outer row's own rows.
-- unordered
select id, (select name from staff s where s.team = t.id order by name desc limit 1) from teams t;
select name from staff s where exists (select city from teams t where t.budget <= s.pay - 20 group by city having count(*) > 1);

-- A subquery in a subquery.
select city from teams t
where exists (select 1 from staff s where s.team = t.id and pay > (select avg(pay) from staff o where o.team = s.team));

-- A second row fails the statement only where an outer row asks for it.
select (select name from staff s where s.team = o.team) from staff o where id = 6;
select (select name from staff s where s.team = o.team) from staff o where id = 1;
