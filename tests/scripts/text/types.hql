create table fields (b boolean, t tinyint, big bigint, f float, d double, n decimal(5,2), day date,
                     moment timestamp, c char(4), v varchar(3), bytes binary)
row format delimited fields terminated by '|';
load data local inpath '${data}/fields.txt' into table fields;
select b, t, big, f, d, n, day, moment, concat('[', c, ']'), concat('[', v, ']'), bytes from fields;

-- What is written reads back the same.
create table copied like fields;
insert into copied select * from fields;
select count(*) from (select b, t, big, f, d, n, day, moment, c, v, hex(bytes) from copied
                      intersect all
                      select b, t, big, f, d, n, day, moment, c, v, hex(bytes) from fields) same;

create table times (moment timestamp)
tblproperties ('timestamp.formats' = "dd/MM/yyyy HH:mm,yyyy-MM-dd'T'HH:mm:ss.SSS,millis");
load data local inpath '${data}/times.txt' into table times;
select * from times;

create table flags (flag string) location '${tmp}/flags';
insert into flags values ('t'), ('0'), ('True');
create external table as_booleans (flag boolean) location '${tmp}/flags';
select * from as_booleans;
set hive.lazysimple.extended_boolean_literal=true;
select * from as_booleans;
