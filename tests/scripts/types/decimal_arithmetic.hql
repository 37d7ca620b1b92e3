create table d (a decimal(10,2), b decimal(5,3), i int, wide decimal(38,10));
insert into d values (12.50, 0.300, 4, 1), (-0.05, -7.125, -3, 9999999999999999999999999999.9999999999),
  (99999999.99, 0, 0, -0.0000000005), (null, 1, null, null);

create view result_types as
select a + b s, a * b p, a / b q, a % b r, a + i si, a * 100 pc, a * cast(1.5 as decimal(20,10)) pd,
       wide + wide ws, wide * wide wp, wide / a wq, a + 1D sd, a + '1' st, a + cast(1 as float) sf
from d;
describe result_types;

select a + b, a - b, a * b, a / b, a % b, -a from d;
select a + i, a * i, a / i, i / a, a * 100, a / 3 from d;

-- Over 38 digits the fraction is rounded first; then the result is NULL.
select wide + wide, wide * wide, wide * 0.5, wide / 3, wide % 7 from d;

-- Products that need more than 64 bits, among some that do not.
create table big (x decimal(18,2));
insert into big values (1.25), (9999999999999999.99), (2), (-3037000499.98), (30370005.00), (0.01), (null);
select x * x, x * x - x, x + 0.000001 from big;
select x from big where x * x > 922337203685477.58;
select sum(x * x) from big;
