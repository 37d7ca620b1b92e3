-- variants: default
source tables.sql;

explain logical select b + 1 from (select a * 2 b from (select pay a from staff) x) y;
