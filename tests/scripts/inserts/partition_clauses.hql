create table t (n int) partitioned by (day string, hour int);
insert into t partition (day='mon', hour=1) values (1);
insert into t partition (hour=1, day='mon') values (2);
insert overwrite table t partition (day='mon', hour=1) if not exists select 9;
insert into t partition (day='tue', hour) values (3, 1), (4, 2);
select * from t order by n;

insert into t partition (day, hour) values (5, 'wed', 1);
set hive.exec.dynamic.partition.mode=nonstrict;
-- An overwrite replaces only the partitions that get rows.
insert overwrite table t partition (day, hour) values (5, 'tue', 1), (6, null, 1);
insert into t values (7, 'wed', 3);
insert into t partition (day='wed', hour) (hour, n) values (4, 8);
insert into t (n, hour) values (9, 1);
select * from t where n > 2 order by n;

insert into t partition (day='mon') values (1, 1);
insert into t partition (day, hour=1) values (1, 'mon');
insert into t partition (hour, day) values (1, 1, 'mon');
insert into t partition (day='mon', hour) values (1);
insert overwrite table t partition (day='mon', hour) if not exists select 1, 1;
set hive.exec.dynamic.partition=false;
insert into t partition (day='mon', hour) values (1, 1);
