create table t (a int) partitioned by (p int) row format delimited fields terminated by ',';
insert into t partition (p = 1) values (1);
insert into t partition (p = 2) values (2);
alter table t add columns (b int);

-- An overwritten partition takes the table's columns; one that is added to keeps its own.
insert overwrite table t partition (p = 1) values (1, 10);
insert into t partition (p = 2) values (3, 30);
select * from t order by a;
alter table t change b b bigint cascade;
select * from t order by a;

alter table t set serdeproperties ('field.delim' = '|');
insert into t partition (p = 3) values (4, 40);
insert into t partition (p = 1) values (5, 50);
select * from t order by a;

alter table t partition column (p boolean);
alter table t partition column (p string);
select a from t where p = '3';
