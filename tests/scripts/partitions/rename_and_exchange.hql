create table incoming (n int) partitioned by (day string, hour int);
create table history like incoming;
insert into incoming partition (day = 'mon', hour) values (1, 8), (2, 9);
insert into incoming partition (day = 'tue', hour = 8) values (3);

alter table incoming partition (day = 'tue', hour = 8) rename to partition (day = 'mon', hour = 9);
alter table incoming partition (day = 'tue', hour = 8) rename to partition (day = 'wed', hour = 7);
alter table history exchange partition (day = 'mon') with table incoming;
select * from incoming;
select * from history order by n;

alter table history exchange partition (day = 'mon') with table incoming;
alter table history exchange partition (hour = 7) with table incoming;
create table other (s string) partitioned by (day string, hour int);
alter table other exchange partition (day = 'wed') with table incoming;

-- Catalog and folders agree afterwards, also under another name.
alter table history rename to past;
msck table incoming;
msck table past;
select sum(n) from past;
