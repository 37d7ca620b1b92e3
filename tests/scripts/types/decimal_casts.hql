create table texts (s string);
insert into texts values ('1.005'), ('-1.005'), ('999.994'), ('999.995'), (' 12 '), ('.5'), ('1e2'), ('1.2E-2'),
  ('1,5'), (''), ('0.004'), (null);
select cast(s as decimal(5,2)), cast(s as decimal) from texts;

create table d (x decimal(20,4));
insert into d values (1.5), (-127.9999), (128), (0), (1234567890123456.7891);
select x, cast(x as string), cast(x as tinyint), cast(x as bigint), cast(x as double), cast(x as boolean),
       cast(x as decimal(4,1)), cast(x as decimal(38,22)), cast(x as decimal(38,23)), array(x)
from d;

select cast(0.1D as decimal(20,19)), cast(1e30 as decimal(38,0)), cast(1e40 as decimal(38,0)), cast(true as decimal);

-- A fetched constant prints its own digits, and one that comes from a job those of its type.
select 1.50, cast(1.5 as decimal(6,3)) from d limit 1;
select cast(1.5 as decimal(6,3)), count(*) from d;
set hive.fetch.task.conversion=none;
select cast(1.5 as decimal(6,3)) from d limit 1;

select cast(1 as decimal(39,0));
select cast(1 as decimal(3,4));
