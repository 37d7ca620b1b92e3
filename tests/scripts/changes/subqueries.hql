create table staff (id int, team string, pay int);
insert into staff values (1, 'a', 10), (2, 'a', 20), (3, 'b', 30), (4, null, 40);
insert into staff values (5, 'b', 50), (6, 'c', 60);
create table teams (team string, bonus int);
insert into teams values ('a', 1), ('b', 2), ('b', 2);
create view paid as select distinct * from teams;

update staff set pay = pay + 100 where team in (select team from teams);
select * from staff;

update staff set pay = (select bonus from paid where paid.team = staff.team) where id > 2;
select * from staff;

-- The subquery sees the table as it was.
delete from staff where pay < (select max(pay) from staff s where s.team = staff.team);
select * from staff;

delete from staff where team not in (select team from teams);
select id from staff;
delete from staff where not exists (select 1 from teams t where t.team = staff.team and t.bonus < staff.id);
select id from staff;

update staff set pay = (select bonus from teams);
select * from staff;
