source staff.sql;
select name from staff s where exists (select 1 from teams t where t.team = s.team) order by name;
select name from staff s where not exists (select * from teams t where t.team = s.team) order by name;
select count(*) from staff where exists (select 1 from teams where budget > 99);
select name from staff a where exists (select 1 from staff b where b.team = a.team and b.pay > a.pay);
select team, exists (select 1 from staff where pay > budget) from teams order by team;
-- An aggregate without GROUP BY always gives a row.
select count(*) from staff s where exists (select max(budget) from teams t where t.team = s.team);
select name from staff s where exists (
  select 1 from teams t where t.team = s.team and exists (select 1 from staff b where b.pay = t.budget))
order by name;
select team from staff s group by team having exists (select 1 from teams t where t.budget = max(s.pay));
