create table visits (id bigint, page string) partitioned by (day string);
insert into visits partition (day='mon') values (1, '1');
select count(*) from visits where id = page;

set hive.mapred.mode=strict;
select * from visits;
select * from visits where day = 'mon' or id = 1;
select id from (select * from visits) v where day = 'mon';
select id from visits where day = 'mon' order by id;
select id from visits where day = 'mon' order by id limit 1;
select count(*) from visits a, visits b where a.day = 'mon' and b.day = 'mon';
select count(*) from visits a, visits b where a.day = 'mon' and b.day = a.day;
select id from visits where day = 'mon' and id = page;
select id from visits where day = 'mon' and id = '1';

reset hive.mapred.mode;
set hive.strict.checks.orderby.no.limit=true;
select id from visits;
select id from visits order by id;

set hive.strict.checks.type.safety=true;
select id from visits where id = cast(page as double);
select cast(1 as bigint) = cast(1 as double);
set hive.mapred.mode=strict;
select cast(1 as bigint) = cast(1 as double);
select cast(1 as bigint) = '1';
