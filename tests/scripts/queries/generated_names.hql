create table t (k int, v string);
insert into t values (1, 'a');
set hive.cli.print.header=true;
set hive.autogen.columnalias.prefix.includefuncname=true;

select sum(t.k + 1), count(*), max(concat(v, ' and a long tail')), sum(k) + 1, cast(min(k) as string) from t;
select upper_v_0 from (select upper(v) from t) u;
