select struct(1, 'a'), named_struct('Name', 'x', 'at', timestamp '2020-01-01 00:00:00', 'in', struct(null)),
       named_struct('a', named_struct('b', 2)).A.b;

create table t (id int, s struct<n:int,tags:array<string>>);
insert into t select 1, named_struct('n', 5, 'tags', array('x', 'y'))
  union all select 2, if(false, named_struct('n', 0, 'tags', array('')), null);
select id, s, s.n, s.tags[1], s is null, array(s, s).n from t order by id;

create table u as select id, create_union(id - 1, id * 10, array('one')) u from t;
describe u;
select u, extract_union(u), extract_union(u, 0), extract_union(u).tag_1[0], extract_union(array(u)) from u order by 3;

select s.m from t;
select id.n from t;
select named_struct('a');
select named_struct(string(id), 1) from t;
select create_union(2, 'a', 'b');
select extract_union(u, 2) from u;
