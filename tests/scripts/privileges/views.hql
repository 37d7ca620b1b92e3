-- variants: default unoptimized
set hq.run.as=alice;
create table pay (name string, amount int);
insert into pay values ('alice', 1), ('bob', 2);
create table shown as select 'bob' name;
create view names as select name from pay where name in (select name from shown);
grant select on names to user bob;

-- A view opens what it shows, and no more.
set hq.run.as=bob;
select * from names;
select * from pay;
create view mine as select * from pay;
create view mine as select * from names;
create materialized view mine stored as textfile as select * from names;
create or replace view names as select 'x' name;
alter view names as select 'x' name;
drop view names;

-- Nothing of the session may stand in for a part of it.
create temporary table shown as select 'alice' name;
select * from names;
drop table shown;
create temporary macro upper(x string) x;

set hq.run.as=alice;
grant select on pay to user bob with grant option;
set hq.run.as=bob;
create view total as select sum(amount) from pay;
create materialized view kept stored as textfile as select sum(amount) s from pay;
grant select on total to user carol;
set hq.run.as=carol;
select * from total;

-- A view is worth only what its author may still pass on.
set hq.run.as=alice;
revoke select on pay from user bob;
set hq.run.as=carol;
select * from total;
set hq.run.as=bob;
select * from total;
alter materialized view kept rebuild;

-- An administrator's view reads any table, but reaches the host only for an administrator.
set hq.run.as=;
create view everything as select * from pay;
create view piped as select transform(name) using 'cat' as name from shown;
grant select on everything to role public;
grant select on piped to role public;
set hq.run.as=carol;
select * from everything order by name;
select * from piped;
