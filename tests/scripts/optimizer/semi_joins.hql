-- variants: default
source tables.sql;

explain logical select name from staff where team in (select id from teams);
explain logical select name from staff s where not exists (select 1 from teams t where t.id = s.team);
explain logical select name from staff s left join teams t on s.team = t.id where t.id is null;

-- NOT IN must see the NULLs.
explain logical select name from staff where team not in (select id from teams);
