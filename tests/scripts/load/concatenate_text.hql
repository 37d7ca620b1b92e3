create table t (item string, n int) row format delimited fields terminated by ',';
load data local inpath 'first.csv' into table t;
-- This one has a byte order mark, and no last line end.
load data local inpath 'saved_by_hand.txt' into table t;
load data local inpath 'second.csv' into table t;
set hive.exec.compress.output=true;
insert into t values ('zip', 9);
alter table t concatenate;
select item, length(item), n from t;
select distinct regexp_extract(input__file__name, '[^/]*$', 0) from t;

-- Files that would pass the limit together stay apart.
set hive.merge.size.per.task=20;
load data local inpath 'first.csv' into table t;
load data local inpath 'second.csv' into table t;
alter table t concatenate;
select count(distinct input__file__name), count(*) from t;

create table titled (item string) tblproperties ('skip.header.line.count' = '1');
alter table titled concatenate;
create table buckets (n int) clustered by (n) into 2 buckets;
alter table buckets concatenate;
create table parts (n int) partitioned by (p int);
alter table parts concatenate;
