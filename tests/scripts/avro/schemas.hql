dfs -cp ${data}/visit.avsc ${tmp}/current.avsc;
create table visits partitioned by (day int) stored as avro tblproperties ('avro.schema.url'='file://${tmp}/current.avsc');
show columns in visits;
insert into visits partition (day=1) select 1, 'WEB', named_struct('city', 'Oslo'), cast('ab' as binary);
select * from visits;
insert into visits partition (day=1) (id, kind) values (2, 'PHONE');
insert into visits partition (day=1) (kind) values ('WEB');
insert into visits partition (day=1) (id, kind, code) values (2, 'WEB', cast('abc' as binary));
alter table visits add columns (more int);

-- The columns follow the file, and old partitions are read by the new schema.
dfs -cp -f ${data}/visit_later.avsc ${tmp}/current.avsc;
insert into visits partition (day=2) (tags, number) select array('new'), 2.5;
select * from visits order by day;
alter table visits update columns;

dfs -rm ${tmp}/current.avsc;
select * from visits;
alter table visits unset tblproperties ('avro.schema.url');
show columns in visits;

create table pairs stored as avro tblproperties ('avro.schema.literal'=
  '{"type":"record","name":"p","fields":[{"name":"k","type":"long"},{"name":"v","type":"string"}]}')
as select 1 a, 'one' b;
select k, v from pairs;

create table bad stored as avro;
create table bad stored as avro tblproperties ('avro.schema.literal'='{"type":');
create table bad stored as avro tblproperties ('avro.schema.literal'='"int"');
create table bad stored as avro tblproperties ('avro.schema.literal'=
  '{"type":"record","name":"n","fields":[{"name":"next","type":["null","n"]}]}');
