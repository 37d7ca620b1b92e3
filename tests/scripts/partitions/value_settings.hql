create table t (n int) partitioned by (code int);
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.exec.default.partition.name=unknown;
insert into t partition (code) values (1, null), (2, 7);
show partitions t;
select n from t where code is null;
alter table t add partition (code = 'unknown');
alter table t drop partition (code = 'unknown');

set hive.metastore.partition.name.whitelist.pattern=[0-9]{2};
alter table t add partition (code = 12);
insert into t partition (code) values (3, 7), (4, 123);
select * from t;
show partitions t;

set hive.metastore.partition.name.whitelist.pattern=;
create table timed (n int) partitioned by (hour string);
alter table timed add partition (hour = '14:00');
set hive.decode.partition.name=true;
show partitions timed;
