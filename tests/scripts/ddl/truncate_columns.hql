create table t (id int, secret string, tags array<int>) partitioned by (p int) stored as rcfile;
insert into t partition (p = 1) select 1, 'a', array(1);
insert into t partition (p = 1) select 2, 'b', array(2);
insert into t partition (p = 2) select 3, 'c', array(3);
truncate table t partition (p = 1) columns (secret, tags);
select * from t;
alter table t partition (p = 1) concatenate;
select count(distinct input__file__name), sum(id) from t where p = 1;

truncate table t columns (secret);
truncate table t partition (p = 2) columns (secrt);
create table plain (id int);
truncate table plain columns (id);
create table buckets (id int) clustered by (id) into 2 buckets stored as rcfile;
truncate table buckets columns (id);
