create table escaped (a string, b string)
row format delimited fields terminated by ',' escaped by '\\' null defined as 'none' location '${tmp}/escaped';
insert into escaped values ('x,y', 'back\\slash'), ('two\nlines', null);
select replace(a, '\n', '<LF>'), b from escaped;
create external table escaped_bytes (line string) location '${tmp}/escaped';
select * from escaped_bytes;

create external table rest (first string, others string) row format delimited fields terminated by ','
tblproperties ('serialization.last.column.takes.rest' = 'true');
load data local inpath '${data}/title_row.csv' into table rest;
select others from rest;

-- A null text that looks like a number.
create table minus_one (n int) row format delimited null defined as '-1';
insert into minus_one values (1), (-1), (null), (-11);
select * from minus_one;

create table latin (id int, city string) row format delimited fields terminated by ',' location '${tmp}/latin'
tblproperties ('serialization.encoding' = 'ISO-8859-1');
load data local inpath '${data}/latin1.csv' into table latin;
insert into latin values (2, 'Malmö'), (3, 'Łódź');
select * from latin order by id;

alter table latin set tblproperties ('serialization.encoding' = 'no such');
