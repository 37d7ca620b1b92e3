-- Many splits, so that several tasks meet each partition.
set hq.split.bytes=1kb;
set hive.exec.dynamic.partition.mode=nonstrict;
create table numbers as select pos as n from (select posexplode(split(space(29999), ' '))) s;

create table t (n int) partitioned by (p int);
insert into t partition (p) select n, n % 3 from numbers;
select p, count(distinct input__file__name), count(*), sum(n) from t group by p order by p;

set hive.exec.compress.output=true;
insert overwrite table t partition (p) select n, n % 3 from numbers;
select p, count(distinct input__file__name), count(*), sum(n) from t group by p order by p;
