create table t (n int, s string, b boolean, a array<int>);
insert into t select 3, 'abc', true, array(1) union all select -1, 'a', false, array(2)
  union all select 3, null, true, array(3);
analyze table t compute statistics for columns;
show tblproperties t ('numRows');
describe formatted t n;
describe formatted t s;
describe formatted t b;

insert into t select * from t;
show tblproperties t ('numRows');
alter table t update statistics set ('numRows' = '1000');
select count(*) from t;

analyze table t compute statistics for columns a;
analyze table t partition (day) compute statistics;
