create table spans (span interval_day_time);

create table facts (a int, b int) stored as orc;
alter table facts set tblproperties ('numRows'='many');
alter table facts change b b int first;
alter table facts change a a int after b;
alter table facts replace columns (a int);
alter table facts set fileformat textfile;
alter table facts set serde 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe';

alter table facts set fileformat orc;
alter table facts replace columns (a bigint, b int, c int);
set hive.exec.schema.evolution=false;
alter table facts replace columns (a bigint);
show columns in facts;
