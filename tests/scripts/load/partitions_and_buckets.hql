create table by_day (item string, n int) partitioned by (day date, hour int)
row format delimited fields terminated by ',';
load data local inpath 'second.csv' into table by_day partition (day = '2024-3-5', hour = 8);
load data local inpath 'second.csv' into table by_day partition (day = '2024-3-5');
load data local inpath 'second.csv' into table by_day partition (day = '2024-3-6', hour);
select * from by_day order by day;

-- Without a PARTITION clause, the last field chooses the partition.
create table by_n (item string) partitioned by (n int) row format delimited fields terminated by ',';
load data local inpath 'first.csv' into table by_n;
show partitions by_n;
select * from by_n order by n;

create table buckets (item string, n int) clustered by (n) into 4 buckets
row format delimited fields terminated by ',' tblproperties ('bucketing_version' = '1');
load data local inpath 'first.csv' into table buckets;
select item, regexp_extract(input__file__name, '[^/]*$', 0) from buckets order by n;
analyze table buckets compute statistics noscan;
show tblproperties buckets ('numFiles');
