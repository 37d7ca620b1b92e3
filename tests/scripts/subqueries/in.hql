source staff.sql;
select name from staff where team in (select team from teams) order by name;
select name from staff where team not in (select team from teams);
-- One NULL in the list makes NOT IN unknown for every other row.
select count(*) from staff where pay not in (select budget from teams);
select count(*) from staff where pay not in (select budget from teams where false);
select name, pay in (select budget from teams), team in (select team from teams) from staff order by name;
select name from staff s where pay in (select budget from teams t where t.team = s.team);
select name from staff s where pay not in (select budget from teams t where t.team = s.team) order by name;
select name from staff where (team, pay) in (select team, budget from teams);
select name from staff where name = 'Ed' or team in (select team from teams where budget is null) order by name;
select team from staff group by team having max(pay) in (select budget from teams);
