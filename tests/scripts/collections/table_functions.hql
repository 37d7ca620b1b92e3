select explode(array(1, null, 3));
select explode(map('a', 1, 'b', 2));
select posexplode(array('x', 'y'));
select inline(array(struct(1, 'a'), null, struct(2, 'b')));
select stack(3, 'a', 1, 'b', 2.5, 'c', 3);
select stack(2, 'a', 1, 'b');
select replicate_rows(2, 'r');

create table t (id int, a array<string>);
insert into t select 1, array('p', 'q', 'r', 's') union all select 2, array() union all select 3, if(false, array(''), null);

-- unordered
select id, place, item from t lateral view outer posexplode(a) v as place, item;

-- unordered
select id, label, n from t lateral view stack(2, 'id', id, 'size', size(a)) v as label, n;

select explode(1);
select inline(array(1));
select stack(id, 1) from t;
select stack(0, 1);
