create table t (k int);
insert into t values (1), (2);

-- As in Hive, NATURAL is an alias of the first table.
select count(*) from t natural join t u;
