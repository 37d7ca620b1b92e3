create table amounts (d double, n decimal(6,3), i int);
insert into amounts values (1.005, 1.005, 15), (-2.5, -2.5, -25), (0.285, 999.999, 2147483644), (-0.001, -0.001, 4), (null, null, null);

select round(d), round(d, 2), bround(d), bround(d, 2), trunc(d, 2), floor(d), ceil(d) from amounts;
select round(n), round(n, 2), round(n, 4), round(n, -2), bround(n), bround(n, 2), floor(n), ceil(n) from amounts;
select round(i, 1), round(i, -1), bround(i, -1), trunc(i, -1), round(12345, -(abs(i) % 4)) from amounts;
select round(1e300, -299), round(1e-300, 400), round(cast('NaN' as double)), round('2.45', 1), floor(1e30);

create table typed as select round(n) a, round(n, 5) b, floor(n) c, abs(n) e, round(i, -1) f, floor(i) g from amounts;
describe typed;

select round(n, i) from amounts;
select round(1.5, 0.5);
select trunc(12.75e0, places) from (values (1), (null)) p (places);
