-- variants: default
source tables.sql;

explain logical select id from staff where 1 = 0 union all select id from teams;
explain logical select count(*) from staff s join (select id from teams limit 0) t on s.team = t.id;
