-- variants: default
source tables.sql;
create view totals as select team, sum(pay) total from staff group by team;

explain logical select team from totals where total = (select max(total) from totals);
select team from totals where total = (select max(total) from totals);

-- These differ only in the column that they add up.
select a.n, b.n from (select sum(id) n from staff where id < pay) a, (select sum(pay) n from staff where id < pay) b;
