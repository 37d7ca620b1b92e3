create table t (a int) partitioned by (p string);
set hive.exec.dynamic.partition.mode=nonstrict;
insert overwrite table t partition (p) select 1, 'x' where false;

set hive.error.on.empty.partition=true;
insert overwrite table t partition (p) select 1, 'x' where false;
insert overwrite table t partition (p = 'static') select 1 where false;
show partitions t;
