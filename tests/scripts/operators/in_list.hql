create table t (i int, s string, d double, m decimal(30,2), day date, ts timestamp);
insert into t values (1, 'a', 0.5, 1.5, '2020-01-01', '2020-01-01 10:00:00'),
  (2, 'a text of over twelve bytes', 2, 1234567890123456789012.25, '2020-01-02', '2020-01-02 00:00:00'),
  (3, '03', -0.0D, 3, '2020-01-03', '2020-01-03 00:00:00.1'), (null, null, null, null, null, null);

select i in (1, 3), i not in (1, 3), i in (1, null), i not in (1, null), i in (1.5, 2.0), i in ('2', 3000000000) from t;
select s in ('a', 'a text of over twelve bytes', 'a text of over twelve bytez'), s in (3), s = 3 from t;
select d in (0, 0.5), m in (1.5, 1234567890123456789012.25), m in (3, null), day in ('2020-01-02'),
       ts in (timestamp '2020-01-01 10:00:00', date '2020-01-02')
from t;
select 2 in (i, d), i in (m, 1, null) from t;
select (i, s) in ((1, 'a'), (3, 'a')), (i, s) not in ((i, 'a')), array(i) in (array(2)),
       map(i, 0, 9, 9) in (map(9, 9, 3, 0))
from t where i is not null;

-- Longer lists are hashed.
select i in (0, 2, 4, 6, 8, 10, 12), i not in (1, 4, 5, 6, 7, 8, 9, null),
       s in ('b', 'c', 'd', 'e', 'f', '03', 'a text of over twelve bytes', 'a text of over twelve bytez'),
       d in (0, 1, 2, 3, 4, 5, 6), m in (1, 2, 3, 4, 5, 6, 1234567890123456789012.25)
from t;

select i in (array(1)) from t;
