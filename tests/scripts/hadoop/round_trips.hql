source ${data}/every_type.sql;
create table delimited_seq stored as sequencefile as select * from plain;
create table binary_rc stored as rcfile as select * from plain;
set hive.exec.compress.output=true;
create table binary_seq row format serde 'org.apache.hadoop.hive.serde2.lazybinary.LazyBinarySerDe'
  stored as sequencefile as select * from plain;
create table text_rc row format serde 'org.apache.hadoop.hive.serde2.columnar.ColumnarSerDe' stored as rcfile
  as select * from plain;
select count(*), id from (
  select * from plain union all select * from delimited_seq union all select * from binary_rc
  union all select * from binary_seq union all select * from text_rc) t
group by ${shown} order by id;

-- Columns that were added later are NULL in older files.
alter table delimited_seq add columns (extra int);
alter table binary_rc add columns (extra int);
alter table binary_seq add columns (extra int);
select id, extra from delimited_seq where id = 1 union all select id, extra from binary_rc where id = 1
union all select id, extra from binary_seq where id = 1;

-- Unlike a text file, these keep line breaks.
create table notes stored as sequencefile as select 'two\nlines' as note;
select count(*), max(length(note)) from notes;
create table unions stored as rcfile as select create_union(1, 7, array('a')) as u;
select * from unions;

-- Any SerDe for lines of text works in a SequenceFile.
create table documents row format serde 'org.apache.hadoop.hive.serde2.JsonSerDe' stored as sequencefile
  as select id, name, counts from plain;
select * from documents order by id;
alter table documents set serde 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe';
alter table documents replace columns (line string);
select line from documents where line like '%Zoë%';

set hive.exec.compress.output=false;
create table binary_lines (n int, word string) row format serde 'org.apache.hadoop.hive.serde2.lazybinary.LazyBinarySerDe';
insert into binary_lines values (1, 'one'), (null, '');
select * from binary_lines order by n;
insert into binary_lines values (10, 'ten');
