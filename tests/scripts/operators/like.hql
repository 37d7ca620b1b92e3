create table t (s string, p string);
insert into t values ('forest green', 'f%n'), ('', '%'), ('50%', '50\\%'), ('a_c', 'a\\_c'), ('abc', 'a\\_c'), ('añc', '___'),
  ('quite special, and at long last some requests', '%special%requests%'), ('abab', '%ab_'), ('x', null), (null, '%');
select s like p, s like 'for%', s like '%c', s like '%st%', s like 'a_c', s like '', s like '%a%a%', s not like '_%' from t;

select 'ABC' like 'abc', 'a.c' like 'a.c', 'abc' like 'a.c', 'aba' like 'ab%ba', 'a\nb' like 'a_b', 123 like '1%';
select s like any ('f%', '%c'), s like all ('a%', '%c', p), s like any ('%', null) from t where s like '___';
