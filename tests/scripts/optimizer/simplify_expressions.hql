-- variants: default
source tables.sql;

-- Constants fold, NOT moves inwards, and three equalities become one list.
explain logical
select case when 1 > 2 then id else pay end from staff
where not (pay < 10 + 10 or false) and (id = 1 or id = 2 or id = 3);
