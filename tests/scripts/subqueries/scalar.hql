source staff.sql;
select name from staff where pay > (select avg(pay) from staff) order by name;
select (select max(budget) from teams), (select budget from teams where team = 9);
select name from staff a where pay = (select max(pay) from staff b where b.team = a.team) order by name;
-- A count over no rows is 0, not NULL.
select team, (select count(*) from staff s where s.team = t.team) from teams t order by team;
select team from teams t where (select count(*) from staff s where s.team = t.team) = 0;
select name, (select budget from teams t where t.team = s.team) from staff s order by name;
select team, (select sum(pay) from staff where pay < budget) from teams order by team;
select team from staff group by team having sum(pay) > (select min(budget) from teams) order by team;
select (select team from teams);
