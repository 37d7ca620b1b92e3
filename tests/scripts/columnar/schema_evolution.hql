create table p (id int, name string, big bigint, point struct<x:int,y:int>) stored as parquet;
create table o (id int, name string, big bigint, point struct<x:int,y:int>) stored as orc;
insert into p select 1, 'a long name', 5000000000, named_struct('x', 1, 'y', 2);
insert into o select * from p;

-- Columns and fields go by name, in any order and letter case; what a file lacks is NULL.
create external table p2 (extra date, NAME varchar(6), id double, point struct<z:int,Y:bigint>)
stored as parquet location '${hiveconf:hive.metastore.warehouse.dir}/p';
create external table o2 (extra date, NAME varchar(6), id double, point struct<z:int,Y:bigint>)
stored as orc location '${hiveconf:hive.metastore.warehouse.dir}/o';
select * from p2;
select * from o2;

create external table narrow (big int) stored as parquet location '${hiveconf:hive.metastore.warehouse.dir}/p';
select * from narrow;

create external table renamed (a int, b string) stored as parquet location '${hiveconf:hive.metastore.warehouse.dir}/p';
select * from renamed;
alter table renamed set tblproperties ('parquet.column.index.access'='true');
select * from renamed;

create external table mismatch (point int) stored as orc location '${hiveconf:hive.metastore.warehouse.dir}/o';
select * from mismatch;
create external table other_format (id int) stored as parquet location '${hiveconf:hive.metastore.warehouse.dir}/o';
select * from other_format;
