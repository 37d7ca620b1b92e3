create table notes (n int, word string) location '${tmp}/notes';
insert into notes values (1, 'one'), (22, 'two'), (3, 'three');
insert overwrite directory '${tmp}/notes/sub/folder' select 4, 'four';
insert overwrite directory '${tmp}/notes/_hidden' select 5, 'five';
insert overwrite directory '${tmp}/notes/.hidden' select 6, 'six';
select n, input__file__name, block__offset__inside__file from notes;
select word from notes where input__file__name like '%/sub/%';
select word from notes where block__offset__inside__file > 0 and n < 10;

-- A sample counts rows before the filter, over all files.
select n from notes tablesample (2 rows);
select n from notes tablesample (2 rows) where n > 1;
select count(*) from notes tablesample (4 rows);
-- A share of the bytes is rounded up to whole splits.
select count(*) from notes tablesample (10 percent);
select count(*) from notes tablesample (100 percent);
select count(*) from notes tablesample (1b);

create external table nowhere (n int) location '${tmp}/nowhere';
dfs -rm -r ${tmp}/nowhere;
select count(*) from nowhere;
