-- variants: default
source tables.sql;

-- Neither the window nor the sum is computed.
explain logical
select team from (select team, sum(pay) total, rank() over (order by team) r from staff group by team) s;
