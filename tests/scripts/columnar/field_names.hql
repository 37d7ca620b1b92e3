-- ORC and Parquet tables keep the letter case of struct fields; the other formats do not.
create table in_text (s struct<userId:int, Tags:array<struct<Name:string>>>);
create table in_orc (s struct<userId:int, Tags:array<struct<Name:string>>>) stored as orc;
create table in_parquet like in_orc stored as parquet;
insert into in_text select named_struct('userId', 1, 'Tags', array(named_struct('Name', 'a')));
insert into in_orc select * from in_text;
insert into in_parquet select * from in_orc;

select * from in_text;
select * from in_orc;
select * from in_parquet;
select s.USERID, s.tags.name from in_parquet;
select count(*) from in_orc o join in_text t on o.s = t.s;

-- As in Hive, only a plain read prints them so.
insert into in_parquet select named_struct('userId', 2, 'Tags', null);
select s from in_parquet order by s.userid desc;

alter table in_orc add columns (m map<string, struct<isNew:boolean>>);
describe in_orc;

create table as_json stored as jsonfile as select * from in_orc;
describe as_json;
select * from as_json;

-- The names of Hive 0.12 and before.
create table old_names (a int) row format serde 'parquet.hive.serde.ParquetHiveSerDe' stored as
  inputformat 'parquet.hive.DeprecatedParquetInputFormat' outputformat 'parquet.hive.DeprecatedParquetOutputFormat';
insert into old_names values (7);
select * from old_names;
