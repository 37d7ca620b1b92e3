create table everything (
  b boolean, t tinyint, i int, l bigint, f float, d double, n decimal(38,2), s string, c char(3), v varchar(3),
  y binary, dt date, ts timestamp, a array<int>, m map<string,array<string>>,
  r struct<x:int,inner_part:struct<z:string>>, u uniontype<int,string>
) stored as avro;
insert into everything
select true, -127Y, -2147483648, 9223372036854775807, 0.1, -1e300, -999999999999999999999999999999999999.99, 'café', 'a', 'abcd',
       cast('xy' as binary), date '0001-01-01', timestamp '2024-03-10 02:30:00.123', array(1, null),
       map('b', array('x'), 'a', null), named_struct('x', 1, 'inner_part', named_struct('z', 'deep')), create_union(1, 7, 'seven');
insert into everything (i) values (0);
select * from everything order by i;
select s, r.inner_part.z from everything where n < 0;

insert into everything (ts) values ('1969-12-31 23:59:59.9999');
select ts from everything where i is null;

create table copied stored as avro as select i, a from everything where b;
select * from copied;
insert overwrite directory '${tmp}/out' stored as avro select s, n, ts, r from everything where b;
create external table guessed like file avro '${tmp}/out' location '${tmp}/out';
select * from guessed;

create table bad (m map<int,string>) stored as avro;
create table bad (`a b` int) stored as avro;
create table bad (u uniontype<int,smallint>) stored as avro;
create table bad (z timestamp with local time zone) stored as avro;
