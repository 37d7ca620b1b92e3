-- variants: default
source tables.sql;

explain logical select name, (select n from (select id, count(*) n from teams group by id) t where t.id = team) from staff;
