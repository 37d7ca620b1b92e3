create table numbers (n int);
insert into numbers values (1), (2), (3), (4), (5), (6);
alter table numbers set tblproperties ('bucketing_version'='1');
select n from numbers tablesample (bucket 1 out of 3 on n) order by n;
select s.n from numbers tablesample (bucket 2 out of 2 on n) s order by n;
select count(*) from numbers tablesample (2 rows);
select count(*) from numbers tablesample (100 percent);

create table spread (n int) clustered by (n) into 2 buckets tblproperties ('bucketing_version'='1');
insert into spread select n from numbers;
select n from spread tablesample (bucket 1 out of 2) order by n;
select n from spread tablesample (bucket 2 out of 4) order by n;
select n, regexp_extract(input__file__name, '[^/]*$', 0) from spread where n < 3 order by n;
select n, block__offset__inside__file from numbers where n = 3;

select * from numbers tablesample (bucket 1 out of 2);
select * from spread tablesample (bucket 3 out of 2);

