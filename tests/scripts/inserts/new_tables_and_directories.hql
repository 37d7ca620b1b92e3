create table t (id int, name string);
insert into t values (1, 'a'), (2, null);
create table copy as with named as (select * from t where name is not null) select id, upper(name), cast(id as string) s from named;
set hive.cli.print.header=true;
select * from copy;
set hive.cli.print.header=false;
create table if not exists copy as select 1;
select count(*), max(id) from copy;

insert overwrite local directory '${tmp}/out' row format delimited fields terminated by ',' select * from t order by id;
create external table lines (line string) location '${tmp}/out';
select line from lines;
