-- variants: default
source tables.sql;

set hq.optimizer.disabled=push_predicates, merge_selects;
explain logical select id from staff where pay > 1;

set hq.optimizer.disabled=order_join;
select id from staff;
