create table plain (n int);
insert into plain values (1);
analyze table plain compute statistics;
create table days (n int) partitioned by (year int, day int);
alter table days add partition (year=2024, day=1) partition (year=2024, day=2);
create external table outside (n int) location '${tmp}/outside';
create temporary table mine as select 1 as n;
check catalog;

set hivevar:home=${hiveconf:hive.metastore.warehouse.dir};
dfs -rm -r ${home}/days/year=2024/day=1;
dfs -mkdir ${home}/days/year=2024/day=3 ${home}/forgotten ${home}/plain/.hq-staging-old;
dfs -cp ${home}/plain/000000_0 ${home}/plain/more;
dfs -rm -r ${tmp}/outside;
check catalog;
