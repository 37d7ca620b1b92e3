-- variants: default
source tables.sql;

explain logical select max(pay) from (select pay from staff order by pay) s;
explain logical select collect_list(pay) from (select pay from staff order by pay) s;
