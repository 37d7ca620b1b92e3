-- Names in the catalog are not in the order of their values: some characters are escaped, and '/' ends a value.
create table words (n int) partitioned by (word string, part int);
set hive.exec.dynamic.partition.mode=nonstrict;
insert into words partition (word, part) values
  (0, 'a', 9), (1, 'a', 10),
  (2, 'a-1', 9), (3, 'a-1', 10),
  (4, 'a/b', 9), (5, 'a/b', 10),
  (6, 'a:', 9), (7, 'a:', 10),
  (8, 'a0', 9), (9, 'a0', 10),
  (10, 'ab', 9), (11, 'ab', 10),
  (12, 'a b', 9), (13, 'a b', 10),
  (14, 'a%', 9), (15, 'a%', 10),
  (16, 'b', 9), (17, 'b', 10),
  (18, 'b=c', 9), (19, 'b=c', 10),
  (20, 'B', 9), (21, 'B', 10),
  (22, 'é', 9), (23, 'é', 10),
  (24, null, null);

select sort_array(collect_list(n)) from words where word = 'a';
select sort_array(collect_list(n)) from words where word = 'a/b' and part = 10;
select sort_array(collect_list(n)) from words where word in ('b=c', 'a%', 'none');
select sort_array(collect_list(n)) from words where word > 'a0' and word < 'b';
select sort_array(collect_list(n)) from words where word between 'a' and 'a-1';
select sort_array(collect_list(n)) from words where word <= 'a!' and part < 10;
select sort_array(collect_list(n)) from words where 'a:' <= word and part > 9;
select sort_array(collect_list(n)) from words where word >= 'a' and word <= 'a/b' and part between 9 and 10;
select sort_array(collect_list(n)) from words where (word = 'a' and part = 9) or (word = 'b' and part = 10L);
select sort_array(collect_list(n)) from words where word = 'B' or part is null;
select sort_array(collect_list(n)) from words where part = 9 and upper(word) = 'B';
select sort_array(collect_list(n)) from words where part in (10, 11);
select sort_array(collect_list(n)) from words where word = 'none' and part = 9;

-- Folders may spell a number in several ways.
create external table months (n int) partitioned by (month int) location '${tmp}/months';
insert overwrite directory '${tmp}/months/month=7' select 0;
insert overwrite directory '${tmp}/months/month=07' select 1;
insert overwrite directory '${tmp}/months/month=+7' select 2;
insert overwrite directory '${tmp}/months/month=7.0' select 3;
insert overwrite directory '${tmp}/months/month=70' select 4;
insert overwrite directory '${tmp}/months/month=-7' select 5;
msck repair table months;
select sort_array(collect_list(n)) from months where month = 7;
select sort_array(collect_list(n)) from months where month between -7 and 6;
select sort_array(collect_list(n)) from months where month > 7;

-- Names that are longer than a key of the catalog.
create table long_names (n int) partitioned by (a string, b string, c string);
insert into long_names partition (a, b, c)
select n, repeat('x', 250), concat(repeat('y', 240), n % 2), n from (select explode(array(1, 2, 3)) as n) numbers;
select sort_array(collect_list(n)) from long_names where b = concat(repeat('y', 240), '1');
select sort_array(collect_list(n)) from long_names where a = repeat('x', 250) and c >= '2';
