create temporary table source as select 1 id, 2.50BD price, timestamp '2024-01-02 03:04:05' seen, map('k', array(1L)) parts;
create table as_parquet stored as parquet location '${tmp}/parquet' as select * from source;
create table as_orc stored as orc location '${tmp}/orc' as select * from source;

create external table from_parquet like file parquet '${tmp}/parquet/000000_0' location '${tmp}/parquet';
describe from_parquet;
select * from from_parquet;
create table from_orc like file orc '${tmp}/orc' partitioned by (day int) stored as textfile;
describe from_orc;

create table bad like file avro '${tmp}/orc';
create table bad like file orc '${tmp}/nothing';
create table bad like file textfile '${tmp}/orc';
