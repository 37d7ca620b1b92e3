select interval '1-2' year to month, interval '-14' month, interval '3 4:5:6.7' day to second, interval '-90' minute;
select interval '1-2' year to month - interval '2' year, -interval '1' day + interval '1' second;
select interval '12' month = interval '1' year, interval '25' hour > interval '1' day, interval '1-0' year to month = '1-0';
select interval_year_month('1-12'), interval_day_time('1 24:0:0'), array(interval '1' day);

create table t (d date, ts timestamp, n int);
insert into t values ('2020-01-31', '2020-01-31 23:30:00.5', 1), ('2020-02-29', '2019-12-31 00:00:00', 12), (null, null, null);

-- A month that is too short gives its last day. Days and hours make a date a timestamp.
select d + interval (n) month, ts - interval (n) month, interval '1' year + d from t;
select d + interval (n) day, ts + interval '45' minute, d - interval '0.000000001' second from t;
select ts - d, d - date '2020-01-01', d + n from t;

select interval '1' month + interval '1' day;
select interval '1' month < interval '1' day;
select d + d from t;
