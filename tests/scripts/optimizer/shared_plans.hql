-- variants: default
source tables.sql;

-- It is computed once, for the rows that either reader wants.
explain logical
with totals as (select team, sum(pay) pay from staff group by team)
select a.pay - b.pay from totals a, totals b where a.team = 10 and b.team = 20;

-- Each reader scans for itself.
explain logical
with paid as (select * from staff where pay > 0)
select id from paid where team = 10 union all select pay from paid;
