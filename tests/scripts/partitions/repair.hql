create external table writer (n int) partitioned by (year int, city string) location '${tmp}/t';
create external table reader like writer location '${tmp}/t';
insert into writer partition (year = 2023, city) values (1, 'a=b'), (2, 'Oslo');

msck table reader;
select count(*) from reader;
msck repair table reader;
select * from reader order by n;

dfs -rm -r ${tmp}/t/year=2023/city=Oslo;
dfs -mkdir -p ${tmp}/t/year=02024/city=Lyon;
msck repair table reader sync partitions;
alter table reader touch partition (year = 2024, city = 'Lyon');
show partitions reader;

dfs -mkdir ${tmp}/t/notes;
msck repair table reader;
set hive.msck.path.validation=skip;
msck repair table reader;
