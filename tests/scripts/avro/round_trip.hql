-- Seeded random values of every size, a tenth of them NULL, must read back as they were written.
create table original as
select id,
       if(a < 0.1, null, cast((b - 0.5) * pow(2, c * 64) as bigint)) whole,
       if(b < 0.1, null, (a - 0.5) * pow(10, c * 600 - 300)) ratio,
       if(c < 0.1, null, cast((a - 0.5) * pow(10, b * 34 - 4) as decimal(38,8))) amount,
       if(a > 0.9, null, repeat('é', cast(b * b * 200 as int))) words,
       if(b > 0.9, null, date_add('1970-01-01', cast((c - 0.3) * 2000000 as int))) day,
       if(c > 0.9, null, from_utc_timestamp(cast((a - 0.3) * 1e14 as bigint), 'UTC')) moment,
       if(a < 0.2, null, array(named_struct('n', if(b < 0.5, null, id), 'm', map(hex(id), split(bin(id), '0'))))) nested
from (select pos id, rand(1) a, rand(20000) b, rand(300000000) c from (select posexplode(split(space(2999), ' '))) p) r;

create table stored stored as avro as select * from original;
select count(*), count(whole) < count(*) from stored;
select count(*) from original o join stored s
  on o.id = s.id and o.whole <=> s.whole and o.ratio <=> s.ratio and o.amount <=> s.amount and o.words <=> s.words
  and o.day <=> s.day and o.moment <=> s.moment and o.nested <=> s.nested;
