insert overwrite local directory '${tmp}/out' row format delimited fields terminated by ',' select 'old', 1;
insert overwrite directory '${tmp}/out' row format delimited fields terminated by ',' select 'new', null;
dfs -cat ${tmp}/out/*;

-- A statement that fails changes none of its targets.
create table source as select 1 as n;
create table checked (n int check (n > 1));
from source
insert overwrite directory '${tmp}/out' select n
insert into checked select n;
dfs -cat ${tmp}/out/*;

insert overwrite directory '${tmp}/..' select 1;
select * from source;
