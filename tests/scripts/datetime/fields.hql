create table moments (text string);
insert into moments values ('2020-02-29 23:59:58.5'), ('2021-01-03'), ('1969-12-31 01:02:03'), ('0001-01-01'), ('soon'), (null);

select year(text), quarter(text), month(text), day(text), dayofweek(text), weekofyear(text),
       hour(text), minute(text), second(text), to_date(text)
from moments;

select extract(year from date '2019-12-30'), extract(week from date '2019-12-30'),
       extract(dayofweek from date '2019-12-30'), extract(hour from timestamp '2019-12-30 07:00:00');
select year(interval '3-7' year to month), month(interval '-3-7' year to month),
       day(interval '2 03:04:05' day to second), minute(interval '2 03:04:05' day to second);

select floor(t to year), floor(t to quarter), floor(t to month), floor(t to week),
       floor(t to day), floor(t to hour), floor(t to minute), floor(t to second)
from (select timestamp '1969-08-17 12:34:56.7' t) m;
select trunc('2024-05-17', 'MM'), trunc('2024-05-17', 'Q'), trunc('2024-05-17', 'YEAR'), trunc('2024-05-17', 'DD');

select year(20200101);
select trunc('2024-05-17', 1);
