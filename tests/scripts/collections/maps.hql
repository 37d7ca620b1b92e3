select map(), map('a', 1, 'b', 2.5), map(1, 'x', 2, 'y', 1, 'z'), map(date '2020-01-01', array(true));

create table t (id int, k string, m map<string,int>);
insert into t select 1, 'b', map('a', 1, 'b', 2) union all select 2, 'x', map('a', cast(null as int))
  union all select 3, 'a', if(false, map('a', 1), null);
select id, m['a'], m[k], m[null], size(m), map_keys(m), map_values(m) from t order by id;

select map(1, 'x')[1L], map(1L, 'x')[1Y], map('1', 'x')[1], map(1.5, 'x')[1.50], map(1, map(2, 3))[1][2];

select map(1, 2)['a'];
select map(1);
select map(array(1), 2);
select map_keys(array(1));
