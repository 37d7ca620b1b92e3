-- variants: default
source tables.sql;

explain logical select * from (select id from staff union all select id from teams) u limit 1, 2;
