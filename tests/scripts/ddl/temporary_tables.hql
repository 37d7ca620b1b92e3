create table t (n int);
insert into t values (1);
create temporary table t as select n + 1 as n from t;
select * from t;
show tables;
create view v as select * from t;

alter table t rename to u;
select * from t;
insert into u values (3);
select * from u order by n;

create temporary table t (s string);
alter table u rename to t;
drop table t;
select * from t;
