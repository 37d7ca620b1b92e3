-- The first bucket hash of an int is the int. Buckets 0 and 2 stay empty.
create table keyed (k int, v string) clustered by (k) sorted by (v desc) into 4 buckets
tblproperties ('bucketing_version' = '1');
insert into keyed values (1, 'a'), (3, 'b'), (5, 'c'), (7, 'd');
select k, v, regexp_extract(input__file__name, '[^/]*$', 0) from keyed;

insert into keyed values (2, 'e'), (9, 'f');
select k from keyed tablesample (bucket 1 out of 4);
select k from keyed tablesample (bucket 2 out of 4) order by k;
select k from keyed tablesample (bucket 1 out of 2);
