create table t (a boolean, b boolean);
insert into t values (true, true), (true, false), (true, null), (false, true), (false, false), (false, null),
  (null, true), (null, false), (null, null);
select a, b, a and b, a or b, not a, (a and b) or not b from t;
select a is null, a is not null, a is true, a is not true, a is false, a is not false from t where b;
select a, b from t where a or not b;
select a, b from t where not (a and b);

-- A later term sees only the rows that are still open.
select count(*) from t where a is true and assert_true(a) is null;
select a is not true or assert_true(a) is null from t where b;
select assert_true(a) from t where b is null and not a;

select 1 and true;
