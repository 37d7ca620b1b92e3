create table t (item string, n int) row format delimited fields terminated by ',';
load data local inpath 'first.csv' into table t;
load data local inpath 'file://${data}/first.csv' into table t;
select regexp_extract(input__file__name, '[^/]*$', 0), item from t;
load data local inpath '*.csv' overwrite into table t;
select * from t;

load data local inpath 'missing.csv' overwrite into table t;
load data local inpath 'first.csv' into table t partition (day = 1);

-- Without LOCAL, the file is moved.
load data inpath '${data}/second.csv' overwrite into table t;
load data inpath '${data}/second.csv' overwrite into table t;
select * from t;

-- A table's own file survives being loaded over it.
create table own like t location '${tmp}/own';
load data local inpath 'first.csv' into table own;
load data inpath '${tmp}/own/first.csv' overwrite into table own;
select * from own;
