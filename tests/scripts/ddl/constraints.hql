create table people (
  id int not null,
  city string default 'Oslo',
  age int constraint adult check (age >= 18),
  constraint people_key primary key (id) disable rely);
insert into people (id, age) values (1, 30);
insert into people values (null, 'Lyon', 40);
insert into people values (2, 'Lyon', 4);
alter table people change age years int;
alter table people drop constraint adult;
insert into people values (2, 'Lyon', 4);
select * from people order by id;

alter table people add constraint again primary key (city) disable;
alter table people drop constraint adult;
create table t (a int constraint people_key not null);
create table t (a int, primary key (a) enable);
create table t (a int default 'x');
create table t (a double default rand());
create table t (a int check (a + 1));
create external table t (a int not null);
create table t (a int, foreign key (a) references people (age) disable);
create table t (a string, foreign key (a) references people (id) disable);

-- A foreign key follows its parent, and goes with it.
create table pets (owner int, constraint has_owner foreign key (owner) references people (id) disable);
alter table people rename to owners;
drop table owners;
alter table pets drop constraint has_owner;
