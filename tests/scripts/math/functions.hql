select sqrt(16), sqrt(-1), cbrt(27), pow(2, 10), exp(0), ln(0), log10(1000), log2(8), log(3, 9), log(1, 9);
select sin(0), cos(0), degrees(pi()), radians(180), round(atan(1) * 4, 5), acos(2), e();
select abs(-3Y), abs(-1.50), abs('-2'), sign(-7), sign(0.5), factorial(20), factorial(21);
select pmod(-7, 3), pmod(7, -3), pmod(-7.5, 2), pmod(-1e0, 4), pmod(1, 0);
select shiftleft(1, 31), shiftleft(1L, 31), shiftright(-8, 1), shiftrightunsigned(-8, 28), shiftleft(1, 33);
select greatest(1, 2.5, 2), least('b', 'ab'), greatest(1, null), least(date '2024-01-02', '2023-05-06');
select width_bucket(x, 0, 10, 5), width_bucket(x, 10, 0, 5) from (values (-1), (0), (3.9), (4), (10)) v (x);
select bin(5), hex(255), hex('hq'), cast(unhex('6871') as string), unhex('xy'),
       conv('ff', 16, 2), conv(-1, 10, 16), conv('-ff', 16, -10), conv('12z', 10, 10), conv(1, 1, 10);
select rand(42), rand() between 0 and 1;

select sqrt(true);
select greatest(1, array(1));
select width_bucket(1, 2, 2, 3);
