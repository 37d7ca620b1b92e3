-- Several tasks write into more partitions than a task keeps open.
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.merge.mapfiles=false;
create table numbers as select pos as n from (select posexplode(split(space(5999), ' ')) as (pos, blank)) t;
set hq.split.bytes=1024;
set hq.task.slots=2;

create table plain (n int, label string) partitioned by (p int);
create table columnar (n int, label string) partitioned by (p int) stored as parquet;
from numbers
insert overwrite table plain partition (p) select n, concat('the number is ', n), n % 100
-- Partition -1 gets a third of the rows, so each task has a file of its own for it.
insert overwrite table columnar partition (p) select n, concat('the number is ', n), if(n % 3 = 0, -1, n % 70);

select count(*), count(distinct n), count(distinct p), sum(if(p = n % 100, 0, 1)),
       sum(if(label = concat('the number is ', n), 0, 1))
from plain;
select count(*), count(distinct n), count(distinct p), sum(if(p = if(n % 3 = 0, -1, n % 70), 0, 1)),
       sum(if(label = concat('the number is ', n), 0, 1))
from columnar;

-- Of these 120 partitions, 100 exist. The folders of the others are moved whole.
insert into plain partition (p) select n, 'added', n % 120 from numbers;
select count(*), count(distinct p), sum(if(p >= 100, 1, 0)) from plain;
create table nested (n int) partitioned by (a int, b int);
insert overwrite table nested partition (a, b) select n, n % 10, if(n % 7 = 0, null, n % 7) from numbers;
select count(*), count(distinct a, coalesce(b, 0)), sum(if(a = n % 10 and coalesce(b, 0) = n % 7, 0, 1)) from nested;
