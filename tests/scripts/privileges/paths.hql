-- variants: default
set hivevar:w=${hiveconf:hive.metastore.warehouse.dir};
set hq.run.as=alice;
create database hr;
create table secret as select 42 n;
create table parted (n int) partitioned by (p int);
alter table parted add partition (p=1) location '${w}/elsewhere/p1';

set hq.run.as=bob;
create table mine (n int) partitioned by (p int);
create table flat (n int);

-- Outside the warehouse.
create external table e (n int) location '${tmp}';
create external table e (n int) location '${w}';
create external table e (n int) location '${w}/../tmp';
create external table e (n int) location '${w}-2/x';
create external table e (n int) location 'relative';
create table e location '${tmp}/x' as select 1;
create materialized view e location '${tmp}/x' as select 1;
create table e like file parquet '${tmp}/x';
create database d location '${tmp}/d';
alter table flat set location '${tmp}';
alter table mine add partition (p=1) location '../../tmp';
load data local inpath '${data}/paths.hql' into table flat;
load data inpath '${w}/{flat,../data}/paths.hql' into table flat;
insert overwrite local directory '${tmp}/out' select 1;
export table flat to '${tmp}/out';
import table e from '${tmp}';
create table e stored as avro tblproperties ('avro.schema.url'='file://${tmp}/s.avsc');
alter table flat set serdeproperties ('avro.schema.url'='${tmp}/s.avsc');
select * from flat('avro.schema.url'='${tmp}/s.avsc');

-- The warehouse's own files, and other people's.
load data inpath '${w}/.hq/password' into table flat;
insert overwrite directory '${w}/.hq' select 1;
create external table e (n int) location '${w}/secret';
create external table e (n int) location '${w}/flat/../secret/000000_0';
create external table e (n int) location '${w}/elsewhere';
create external table e (n int) location '${w}/hr.db/future';
create table elsewhere (n int);
load data inpath '${w}/sec*' into table flat;
insert overwrite directory '${w}/secret' select 1;
create temporary external table e (n int) location '${w}/free';

-- Code.
create table e (n int) row format serde 'com.example.Reader';
create table e (n int) stored as inputformat 'org.apache.hadoop.hive.ql.io.SymlinkTextInputFormat'
  outputformat 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat';
alter table flat set tblproperties ('hq.serde.plugin'='${tmp}/x.so');
select * from flat('serialization.class'='com.example.Record');

-- The rest of the warehouse is open.
insert overwrite directory '${w}/landing' select 5;
load data inpath '${w}/landing/0*' into table flat;
create external table again (n int) location '${w}/flat';
export table flat to '${w}/outbox';
import table back from '${w}/outbox';
select * from again join back;
import table secret from '${w}/outbox';

-- Nobody claims the folder of a table that is yet to come.
create external table trap (n int) location '${w}/salaries';
set hq.run.as=;
create table salaries (n int);
alter table secret rename to salaries;
create table salaries (n int) location '${w}/safe';
