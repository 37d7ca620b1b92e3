create table t (a int, b int);
insert into t values (1, 2), (2, 2), (3, 2), (null, 2), (null, null);
select a = b, a <> b, a < b, a <= b, a > b, a >= b, a <=> b, a is distinct from b, a == b, a != b from t;
select a between 1 and b, a not between 2 and 5, a between null and 1, 2 between a and b from t;

-- A constant that the column's type cannot hold.
select a = 1.5, a < 1.5, a >= 2.0, a < 3000000000, a = '2', a = '2.0', a > '1.5' from t where a is not null;

-- Text compares by code points, but with a number as a double.
create table s (s string);
insert into s values ('10'), ('9'), ('9.0'), ('a long text that shares its start A'), ('é'), ('');
select s < '9', s < 9.5, s = 9, s > 'a long text that shares its start', s < 'z' from s;

select a = 'x', a <> 'x' from t where a = 1;

-- No 38 digits hold both sides.
select cast(x as decimal(38,0)) > cast(0.5 as decimal(38,37)) * y, cast(x as decimal(38,0)) = cast(y as decimal(38,30))
from (select '1e30' x, 1 y union all select '-1e30', 1 union all select '1', 1) q
order by 1, 2;

select array(1, 2) < array(1, 3), struct(1, 'a') = struct(1L, 'a'), map(1, 2, 3, 4) = map(3, 4, 1, 2),
       struct(1, cast(null as int)) = struct(1, cast(null as int));
select array(1) = 1;

create table n (n bigint);
insert into n values (-9223372036854775808), (-1), (0), (5), (9223372036854775807), (null);
select n from n where n > -1 and n <= 5 and n < 9;
select n from n where n >= 5 and n < 5 or n > 9223372036854775807 or n < -9223372036854775808 or n = -1;
select count(*) from n where n >= -9223372036854775808 and n <= 9223372036854775807;
