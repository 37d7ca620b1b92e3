create table t (a int, b int, c int) partitioned by (p int) clustered by (a) sorted by (b) into 2 buckets;
create table s (a int);
create view v as select * from s;

update missing set a = 1;
update t set d = 1;
update t set p = 1;
update t set a = 1;
update t set b = 1;
update t set c = 1, c = 2;
update t set c = array(1);
update t set c = sum(c);
delete from t where rank() over (order by a) = 1;
delete from v;

merge into t using s on t.a = s.a when matched then delete when matched then update set c = 1;
merge into t using s on t.a = s.a when matched and true then delete when matched then delete;
merge into t using s on t.a = s.a when not matched then insert values (1, 2, 3, 4) when matched then delete;
merge into t using s on t.a = s.a when not matched then insert values (1, 2, 3);
merge into t using s on a = 1 when matched then delete;
merge into s using s on true when matched then delete;

alter table s set tblproperties ('immutable' = 'true');
delete from s;
create external table e (a int) location '${tmp}/e';
set hive.insert.into.external.tables=false;
delete from e;

-- A value that would shift fields or split a row.
create table plain (a string, b string) row format delimited fields terminated by ',';
insert into plain values ('1', '2');
update plain set a = 'x,y';
update plain set b = 'x\ny';
select * from plain;
