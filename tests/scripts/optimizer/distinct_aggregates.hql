source tables.sql;

select count(distinct team), sum(distinct team), count(distinct team, pay), count(*), max(name) from staff;
-- unordered
select team, count(distinct pay), count(distinct name), sum(pay) from staff group by team;
select count(distinct team), count(distinct pay), count(*), sum(pay) from staff where id < 0;
