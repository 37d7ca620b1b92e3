-- variants: default
source tables.sql;

explain logical select b.name from staff a join staff b on a.id = b.id where a.id < 100;

-- Nothing is derived for a side whose rows all come out.
explain logical select name from staff s left join teams t on s.team = t.id and t.id < 20;
