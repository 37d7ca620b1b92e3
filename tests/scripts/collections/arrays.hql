select array(), array(1, 2L), array(1, 'a'), array(null, 1.5), array(array(1), array(2, 3)), array('q"\\\t', null);

create table t (id int, a array<int>);
insert into t select 1, array(3, null, 1) union all select 2, array(2) union all select 3, if(false, array(1), null);
select id, a[0], a[id], a[-1], a[null], size(a), array_contains(a, id), array_contains(a, 9), sort_array(a)
from t order by id;

select sort_array(array('b', 'B', 'a')), sort_array(array(array(2), array(1, 5), array(1)));
select sort_array_by(people, 'age', 'name').name, sort_array_by(people, 'AGE', 'desc').age
from (select array(named_struct('name', 'c', 'age', 30), named_struct('name', 'b', 'age', 40),
                   named_struct('name', 'a', 'age', 30)) people) q;

select array(1, true);
select a['x'] from t;
select id[0] from t;
select size(1);
select array_contains(a, 'x') from t;
select sort_array_by(a, 'x') from t;
select sort_array_by(array(named_struct('name', 1)), 'nane');
