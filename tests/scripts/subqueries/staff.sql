create table staff (name string, team int, pay int);
insert into staff values ('Ada', 1, 30), ('Bo', 1, 10), ('Cy', 2, 20), ('Di', 3, null), ('Ed', null, 40);
create table teams (team int, budget int);
insert into teams values (1, 30), (2, null), (4, 50);
