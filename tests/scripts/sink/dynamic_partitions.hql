set hive.exec.dynamic.partition.mode=nonstrict;
create table visits (n int) partitioned by (year int, city string) location '${tmp}/visits';
insert into visits partition (year = 2024, city) values (1, 'Oslo'), (2, '../a b'), (3, ''), (4, null), (5, 'Oslo');
insert into visits partition (year, city) values (6, null, 'x=y');
select n, year, city, substr(input__file__name, length('file:${tmp}/visits/') + 1) from visits order by n;

-- More partitions than a task keeps open, with their rows mixed.
create table numbers as select pos as n from (select posexplode(split(space(999), ' '))) rows_made;
create table spread (n int) partitioned by (k int);
insert overwrite table spread partition (k) select n, n % 50 from numbers;
select count(*), count(distinct k), count(distinct input__file__name), sum(if(n % 50 = k, 1, 0)) from spread;

set hive.exec.compress.output=true;
insert overwrite table spread partition (k) select n + 1, n % 50 from numbers;
select sum(n), sum(if(input__file__name like '%.gz', 1, 0)) from spread;

set hive.exec.max.dynamic.partitions=10;
insert overwrite table spread partition (k) select 0, n % 50 from numbers;
select sum(n) from spread;
