-- The same changes in each format that needs no module.
create table model (id int, name string, tags map<string,int>);
insert into model values (1, 'one', map('a', 1)), (2, 'two', null), (3, 'three', map('c', 3)), (4, 'four', null);

create table escaped row format delimited fields terminated by ',' escaped by '\\' as select * from model;
alter table escaped add columns (extra int);
delete from escaped where id = 2;
update escaped set name = 'a, b', tags = map('z', id), extra = 7 where id = 3;
select * from escaped;

create table sequenced stored as sequencefile as select * from model;
alter table sequenced add columns (extra int);
delete from sequenced where id = 2;
update sequenced set name = 'a, b', tags = map('z', id), extra = 7 where id = 3;
select * from sequenced;

create table binary_rows row format serde 'org.apache.hadoop.hive.serde2.lazybinary.LazyBinarySerDe' stored as sequencefile as select * from model;
alter table binary_rows add columns (extra int);
delete from binary_rows where id = 2;
update binary_rows set name = 'a, b', tags = map('z', id), extra = 7 where id = 3;
select * from binary_rows;

create table binary_cells stored as rcfile as select * from model;
alter table binary_cells add columns (extra int);
delete from binary_cells where id = 2;
update binary_cells set name = 'a, b', tags = map('z', id), extra = 7 where id = 3;
select * from binary_cells;

create table text_cells row format serde 'org.apache.hadoop.hive.serde2.columnar.ColumnarSerDe' stored as rcfile as select * from model;
alter table text_cells add columns (extra int);
delete from text_cells where id = 2;
update text_cells set name = 'a, b', tags = map('z', id), extra = 7 where id = 3;
select * from text_cells;

create table avros stored as avro as select * from model;
alter table avros add columns (extra int);
delete from avros where id = 2;
update avros set name = 'a, b', tags = map('z', id), extra = 7 where id = 3;
select * from avros;

create table jsons row format serde 'org.apache.hadoop.hive.serde2.JsonSerDe' as select * from model;
alter table jsons add columns (extra int);
delete from jsons where id = 2;
update jsons set name = 'a, b', tags = map('z', id), extra = 7 where id = 3;
select * from jsons;

create table json_records row format serde 'org.apache.hadoop.hive.serde2.JsonSerDe' stored as sequencefile as select * from model;
alter table json_records add columns (extra int);
delete from json_records where id = 2;
update json_records set name = 'a, b', tags = map('z', id), extra = 7 where id = 3;
select * from json_records;

create table long_delimited row format serde 'org.apache.hadoop.hive.serde2.MultiDelimitSerDe' with serdeproperties ('field.delim' = '||') as select * from model;
alter table long_delimited add columns (extra int);
delete from long_delimited where id = 2;
update long_delimited set name = 'a, b', tags = map('z', id), extra = 7 where id = 3;
select * from long_delimited;
