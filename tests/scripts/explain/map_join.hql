-- variants: default
create table pairs (key int, value string);
insert into pairs values (1, 'a'), (50, 'b'), (200, 'c');

explain select a.key, b.value from pairs a join pairs b on a.key = b.key where a.key < 100;
explain select value from pairs where key > 1 limit 1;
explain insert overwrite table pairs select key, max(value) from pairs group by key;
