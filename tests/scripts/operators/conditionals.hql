create table t (i int, s string, m decimal(5,2));
insert into t values (1, 'one', 1.5), (2, null, null), (3, 'a text of over twelve bytes', 0), (null, 'none', -2);

select case when i < 2 then s when i < 3 then 'two' else concat(s, '!') end, case when i > 2 then m end from t;
select case i when 1 then 'a' when 2.0 then 'b' when null then 'c' else 'd' end, case s when 'one' then 1 else m end from t;
select if(i > 1, i, m), nvl(s, i), coalesce(null, m, i, 0), nullif(i, 2), nullif(s, null) from t;
select if(i = 1, array(i), null), coalesce(if(i = 2, map('k', i), null), map('z', 0)),
       case when i > 1 then named_struct('s', s) else named_struct('s', 'low') end
from t;

-- A branch that a row does not take is not computed for it.
select if(i = 1, assert_true(i = 1), null), coalesce(s, string(assert_true(i = 2))) from t;
select if(i > 9, assert_true(false), 1) from t limit 1;

-- The operand of CASE has one value a row, however many branches look at it.
select count(*) from t lateral view explode(split(space(99), ' ')) v
where case int(rand() * 2) when 0 then true when 1 then true end;

select if(1, 2, 3);
select if(true, 1);
select case when s then 1 end from t;
select case when true then 1 else array(1) end;
