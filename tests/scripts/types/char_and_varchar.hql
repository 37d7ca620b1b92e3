create table t (c char(5), v varchar(5), s string);
insert into t values ('ab', 'ab', 'ab'), ('ab  ', 'ab  ', 'ab  '), ('abcdefg', 'abcdefg', 'abcdefg'),
  ('žluťoučký', 'žluťoučký', 'žluťo'), (null, null, null);

select c, v, '|' from t;
select cast(c as string), cast(s as char(3)), cast(c as varchar(4)), array(c), cast(c as binary), '|' from t;

-- Trailing spaces count in a varchar and a string, but not in a char.
select c = 'ab', c = 'ab ', v = 'ab', v = 'ab  ', c = v, c = s, c in ('ab ', 'abcdefg'), v = 'abcdefg' from t;

-- unordered
select c, count(*) from t group by c;

select cast(12345 as char(3)), cast(1.5 as varchar(2)), cast(true as char(5)), cast(cast('12' as char(4)) as int);

create view result_types as
select if(true, c, cast(s as char(9))) a, coalesce(v, cast(s as varchar(2))) b, coalesce(c, v) c, coalesce(v, 1) d from t;
describe result_types;

select cast('a' as char(256));
select cast('a' as varchar(0));
