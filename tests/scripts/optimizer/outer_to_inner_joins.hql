-- variants: default
source tables.sql;

explain logical select name from staff s left join teams t on s.team = t.id where budget > 30;
explain logical select name from staff s full join teams t on s.team = t.id where pay > 30;

-- This condition holds for a missing team.
explain logical select name from staff s left join teams t on s.team = t.id where coalesce(budget, 99) > 30;
