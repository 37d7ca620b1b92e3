-- variants: default
source tables.sql;

-- The common term becomes the join's key, and derive_from_ors filters each side.
explain logical
select name from staff s, teams t
where (s.team = t.id and pay > 40 and city = 'Lyon') or (s.team = t.id and pay < 45 and city = 'Oslo');
