create table t (n int) partitioned by (month int, city string);
alter table t add partition (month = '03', city = 'a/b: c%') partition (city = '..', month = 10);
alter table t add partition (month = 9, city = 'x') partition (month = 3, city = 'a/b: c%');
alter table t add if not exists partition (month = 2, city = 'x') partition (month = 10, city = '..');
show partitions t;
show partitions t partition (city = 'x');

alter table t add partition (month = 1);
alter table t add partition (month = 'May', city = 'x');
alter table t add partition (month = 1, cty = 'x');
alter table t add partition (month = 1, city = '');

insert into t partition (month = 2, city = 'x') values (1);
insert into t partition (month = 10, city) values (2, null), (3, '..');

-- Compared as numbers, 10 is not below 4.
alter table t drop partition (month < 4);
show partitions t;
alter table t drop partition (city = '__HIVE_DEFAULT_PARTITION__');
alter table t add partition (month = 2, city = 'x');
select * from t;

truncate table t partition (month = 10);
select count(*) from t;
show partitions t;
truncate table t partition (month = 1, city = 'x');

create table flags (n int) partitioned by (open boolean);
alter table flags add if not exists partition (open = 'off') partition (open = FALSE) partition (open = 'yes');
show partitions flags;
