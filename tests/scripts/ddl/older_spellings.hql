-- The long form of STORED AS needs no SerDe, whatever the default format is.
set hive.default.fileformat=orc;
create table lines (a int, b string) stored as
  inputformat 'org.apache.hadoop.mapred.TextInputFormat'
  outputformat 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat';
create table records (a int) stored as
  inputformat 'org.apache.hadoop.hive.ql.io.avro.AvroContainerInputFormat'
  outputformat 'org.apache.hadoop.hive.ql.io.avro.AvroContainerOutputFormat';
insert into lines values (1, 'x');
insert into records select a from lines;
select * from records;
set hive.default.fileformat=textfile;

set hive.default.serde=org.apache.hadoop.hive.serde2.JsonSerDe;
create table objects location '${tmp}/objects' as select * from lines;
dfs -Dio.file.buffer.size=4096 -D dfs.replication=1 -cat ${tmp}/objects/*;

create table days (a int) partitioned by (day string) location '${tmp}/days';
dfs -mkdir -p ${tmp}/days/day=monday;
alter table days recover partitions;
show partitions days;
