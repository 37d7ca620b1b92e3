create table t (s string);
insert into t values ('2020-02-29'), ('2020-2-3'), ('2021-02-30'), ('2020-02-29 13:04:05'), ('1969-12-31 23:59:59.999999999'),
  ('2020-02-29T13:04:05.1200'), ('0001-01-01'), ('2020/02/29'), ('20200229'), ('2020-02'), (null);
select cast(s as date), cast(s as timestamp) from t;

-- Clocks in the session's zone skip this time, but a timestamp has no zone.
select timestamp '2021-03-14 02:30:00', cast(timestamp '2021-03-14 02:30:00' as bigint);

create table ts (t timestamp, d date);
insert into ts values ('1970-01-02 00:00:01.5', '1970-01-02'), ('1969-12-31 23:59:59.5', '1969-12-31'),
  ('1970-01-01 00:00:00', '1970-01-01');
select cast(t as date), cast(d as timestamp), cast(t as bigint), cast(t as double), cast(t as decimal(9,2)),
       cast(t as boolean), cast(d as int), cast(t as smallint)
from ts;
select t = d, t > d, d = '1970-1-2', t < '1970-01-01', d between '1970-01-01' and '1970-12-31', t > 86400,
       coalesce(d, t)
from ts;

-- An integer counts milliseconds, and any other number seconds.
select cast(1500 as timestamp), cast(1500.25 as timestamp), cast(-0.5D as timestamp), cast(float(0.1) as timestamp), cast(0.9999999999 as timestamp);
select cast(253402300799999 as timestamp), cast(253402300800000 as timestamp), cast(1.6e9 as timestamp), cast(1e12 as timestamp),
       cast(2.5e-9 as timestamp), cast(-1234567890.125D as timestamp), cast(double('NaN') as timestamp);
set hive.int.timestamp.conversion.in.seconds=true;
select cast(1500 as timestamp);

select cast(1 as date);

-- A timestamp is hashed as an instant in the machine's zone; the second of these comes twice there.
select hash(timestamp '1969-12-31 16:00:00.000000007'),
       hash(timestamp '2020-11-01 01:30:00') = hash(timestamplocaltz '2020-11-01 09:30:00 UTC');

-- In a text file, unlike in a cast, a date alone is no timestamp.
create table raw (t string);
insert into raw values ('2020-02-29'), ('2020-02-29 00:00:00');
set hive.metastore.disallow.incompatible.col.type.changes=false;
alter table raw change t t timestamp;
select t from raw;
