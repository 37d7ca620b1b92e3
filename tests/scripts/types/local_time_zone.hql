create table t (id int, z timestamp with local time zone);
insert into t values (1, '2021-07-01 12:00:00'), (2, '2021-07-01 21:00:00 Europe/Paris'), (3, '2021-01-01 00:00:00.25 +05:30'),
  (4, '2021-03-14 02:30:00'), (5, '2021-01-01 00:00:00 Nowhere/Town');
select id, z, cast(z as date), cast(z as timestamp) from t;
select id from t where z = '2021-07-01 19:00:00 UTC';
select count(distinct z), min(z) from t;

-- A month later is the same time on the clock, and a day later is 24 hours.
select z + interval 6 months, z + interval 184 days from t where id = 1;

set hive.local.time.zone=Asia/Tokyo;
select id, z, cast(z as date) from t where id < 4;
select cast(date '2021-01-01' as timestamp with local time zone);

select cast(z as int) from t;
