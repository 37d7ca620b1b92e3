create table n (t tinyint, s smallint, i int, b bigint);
insert into n values (127, 32767, 2147483647, 9223372036854775807), (-128, -32768, -2147483648, -9223372036854775808),
  (7, -7, 3, 0), (null, null, null, null);

-- A result has the wider operand's type, and wraps round in it.
select t + 1Y, s + 1S, i + 1, b + 1 from n;
select t + 1, s * 2, i + 1L, -t, -b from n;

select i / 2, i div 2, i % 2, s % 3, i / b, i div b, i % b, b div -1, b % -1 from n;

select cast(s as tinyint), cast(i as smallint), cast(b as int), cast(b as boolean), cast(b as float), cast(b as double) from n;
select t & 5, s | 1, i ^ -1, ~b from n;

create view result_types as select t + t a, t + s b, s * i c, i - b d, i / i e, t div t f, t & s g, i + '1' h from n;
describe result_types;

set hive.compat=latest;
select t / 3Y from n;

select 1.5 div 2;
select '1' & 2;
select true + 1;
