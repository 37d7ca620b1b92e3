create table t (s string);
insert into t values ('12'), (' 12 '), ('+7'), ('-1.9'), ('128'), ('1e2'), ('2147483648'), ('1.5f'), ('0x10'), ('NaN'),
  (''), ('0'), ('Off'), ('FALSE'), (null);
select s, cast(s as tinyint), cast(s as int), cast(s as bigint), cast(s as double), cast(s as boolean) from t;

select cast(true as string), cast(1e10 as string), cast(cast(0.1 as float) as string), cast(-5Y as string);
select int('3'), double(1), string(2) = '2', boolean(0);

select cast('añb' as binary), cast(cast('añb' as binary) as string), cast('a' as binary) < cast('b' as binary);
select cast(1 as binary);
select cast(cast('1' as binary) as int);
select cast(array(1) as string);
