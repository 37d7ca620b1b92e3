create table t (id int, name string comment 'given');
insert into t values (1, 'Ada');

alter table t add columns (age int);
alter table t change id number bigint;
alter table t change name called varchar(2);
describe t;
select * from t;

alter table t change called called int;
alter table t change nmber n bigint;
alter table t add columns (age string);
set hive.metastore.disallow.incompatible.col.type.changes=false;
alter table t change age age int first;
show columns in t;
alter table t replace columns (line string);
alter table t set serdeproperties ('field.delim' = 'd');
select length(line) from t;

alter table t set tblproperties ('owner.team' = 'web');
show tblproperties t ('owner.team');
alter table t unset tblproperties ('owner.team', 'other');
alter table t unset tblproperties if exists ('owner.team', 'other');
show tblproperties t ('owner.team');

-- A rename takes the folder along, so the old name is free and empty.
create database other;
alter table t rename to other.u;
create table t (line string);
select count(*) from t;
select count(*) from other.u;
alter table t rename to other.u;

insert into t values ('first place');
alter table t set location 'relative';
alter table t set location '${tmp}/second';
insert into t values ('second place');
alter table t set tblproperties ('EXTERNAL' = 'TRUE');
drop table t;
create external table t (line string) location '${tmp}/second';
select * from t;
alter table t into 4 buckets;
