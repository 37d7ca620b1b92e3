create table t (id int, name string, price decimal(4,1));
insert into t values (1, 'a', 1.25), ('2', 3, null);
insert into table t (name, id) values ('c', 1 + 2);
insert into t (id) select max(id) + 1 from t;
select * from t order by id;
insert overwrite table t select id * 10, name, '1000' from t where id = 1;
select * from t;
insert overwrite table t select * from t where false;
select count(*) from t;

insert into t values (1, 'a');
insert into t values (1, 'a', 1), (2, 'b');
insert into t select 1, 'a', 1, 1;
insert into t select array(1), 'a', 1;
insert into t (id, nmae) values (1, 'a');
insert into t (id, id) values (1, 2);
create view v as select * from t;
insert into v values (1, 'a', 1);
