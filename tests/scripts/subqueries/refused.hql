source staff.sql;
select (select team, budget from teams);
select * from staff where team in (select * from teams);
select * from staff s where team in (select s.team from teams);
select * from staff s where exists (select 1 from (select * from teams t where t.team = s.team) x);
select * from staff s where exists (select 1 from teams t where exists (select 1 from teams u where u.team = s.team));
select * from staff s left join teams t on s.team in (select team from teams);
select team from staff s group by team having exists (select 1 from teams t where t.budget = s.pay);
