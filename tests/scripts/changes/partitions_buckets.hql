set hive.exec.dynamic.partition.mode=nonstrict;
create table sale (id int, n int) partitioned by (day int, shop string);
insert into sale partition (day, shop) values (1, 1, 1, 'a/b'), (2, 2, 1, 'a/b'), (3, 3, 2, null), (4, 4, 2, 'c');
update sale set n = n * 10 + day where shop <> 'c';
delete from sale where day = 1 and id = 2;
delete from sale where shop = 'c';
select * from sale;
show partitions sale;

-- MERGE makes partitions, whatever the mode.
set hive.exec.dynamic.partition.mode=strict;
merge into sale t using (select 1 as id, 1 as day union all select 9, 7) s on t.id = s.id and t.day = s.day
when matched then update set n = 0
when not matched then insert values (s.id, 9, s.day, 'new');
select * from sale;

-- A partition keeps its own format and columns.
alter table sale set fileformat sequencefile;
alter table sale add columns (note string);
update sale set n = 5 where day = 7;
update sale set note = 'x' where day = 7;
alter table sale partition (day = 7, shop = 'new') add columns (note string);
update sale set note = 'x' where day = 7;
select * from sale where day = 7;

-- Rows stay in their buckets, and a bucket that loses all rows keeps its file.
create table heap (id int, n int) clustered by (id) sorted by (id) into 2 buckets;
insert into heap values (1, 1), (2, 2), (3, 3), (4, 4), (6, 6);
select regexp_extract(input__file__name, '[^/]*$', 0), * from heap;
update heap set n = -n where id in (select 3);
delete from heap where input__file__name like '%000000_0';
merge into heap using (select 3 k) s on id = k when not matched then insert values (k, 0);
analyze table heap compute statistics;
show tblproperties heap ('numFiles');
merge into heap using (select 6 k) s on id = k when not matched then insert values (k, 0);
select regexp_extract(input__file__name, '[^/]*$', 0), * from heap;
