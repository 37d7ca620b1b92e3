-- Plain from 0.001 up to ten million, else with an exponent.
select 1D, 0.001D, 0.0001D, 9999999D, 1e7, 1.5e300, -0.0D, 1D / 3, 0.1D + 0.2D;
select cast(0.1 as float), cast(cast(0.1 as float) as double), cast(16777217 as float), cast(1e40 as float);

create table f (id int, f float, d double);
insert into f values (1, 0.1, 0.1), (2, 'NaN', 'NaN'), (3, '-Infinity', 'Infinity'), (4, '-0.0', '-0.0'),
  (5, 300.9, -3e10), (6, null, null);

select id, f * f, f + d, d / 0, d % 7, -d from f;
select id, cast(f as tinyint), cast(d as int), cast(d as bigint), cast(f as decimal(10,8)), cast(d as boolean) from f;

-- NaN equals itself and is above all other numbers; the two zeros are equal.
select id, d = d, d > 1e308, d < 1, d = 0, d in (0, 0.1, cast('NaN' as double)) from f;

-- A constant is rounded to the float beside it, and a double column is not.
select id, f = 0.1, f = 0.1D, f = '0.1', f = d from f where id = 1;
