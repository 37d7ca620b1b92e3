create table orders (id int not null, state string default 'new', n int check (n > 0));
insert into orders (id, n) values (1, 5);
insert into orders values (2, default, null);
insert into orders values (null, 'x', 1);
insert into orders values (3, 'x', 1), (4, 'x', 0);
select * from orders order by id;

create table once (n int) partitioned by (day string) tblproperties ('immutable'='true');
insert into once partition (day='mon') values (1);
insert into once partition (day='mon') values (2);
insert into once partition (day='tue') values (3);
insert overwrite table once partition (day='mon') select 4;
select * from once order by n;

create external table outside (n int) location '${tmp}/outside';
set hive.insert.into.external.tables=false;
insert into outside values (1);
