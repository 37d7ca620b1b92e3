set hivevar:thrift=row format serde 'org.apache.hadoop.hive.serde2.thrift.ThriftDeserializer';

create table events (
  id bigint, name string, ok boolean, score float, tags array<string>, places map<string,struct<x:int,y:int>>,
  detail uniontype<int,string>)
${thrift} with serdeproperties (
  'serialization.format' = 'org.apache.thrift.protocol.TCompactProtocol',
  'thrift.field.ids' = 'name=5, tags=20:set, places.value.y=9')
stored as sequencefile location '${tmp}/events';
insert into events
select 300, 'a\tb', true, 1.5, array('x', 'y'), map('home', named_struct('x', 1, 'y', 2)), create_union(1, 0, 'why');
insert into events (id) values (2);
select * from events order by id;
select name from events where id > 2;
insert into events (tags) select array('x', null);

-- Ids find the fields, whatever the columns are called and however many there are.
create external table part (title string, added int, id int, places map<string,struct<y:bigint>>)
${thrift} with serdeproperties (
  'serialization.format' = 'org.apache.thrift.protocol.TCompactProtocol',
  'thrift.field.ids' = 'title=5, added=30, id=1, places=21, places.value.y=9')
stored as sequencefile location '${tmp}/events';
select * from part order by id;

create table plain (n bigint, word string) ${thrift} stored as sequencefile location '${tmp}/plain';
insert into plain values (300, 'binary');
select * from plain;
create external table narrow (n tinyint) ${thrift} stored as sequencefile location '${tmp}/plain';
select * from narrow;
create external table swapped (word string, n bigint) ${thrift} stored as sequencefile location '${tmp}/plain';
select * from swapped;
alter table plain set serdeproperties ('serialization.format' = 'org.apache.thrift.protocol.TCompactProtocol');
select * from plain;

create table bad (n int) ${thrift};
create table bad (day date) ${thrift} stored as sequencefile;
create table bad (n int) ${thrift} with serdeproperties ('serialization.format' = 'TJSONProtocol') stored as sequencefile;
create table bad (n int) ${thrift} with serdeproperties ('thrift.field.ids' = 'm=1') stored as sequencefile;
create table bad (n int) ${thrift} with serdeproperties ('thrift.field.ids' = 'n') stored as sequencefile;
create table bad (n int) ${thrift} with serdeproperties ('thrift.field.ids' = 'n=1:set') stored as sequencefile;
create table bad (n int, m int) ${thrift} with serdeproperties ('thrift.field.ids' = 'm=1') stored as sequencefile;
