create table staff (id int, name string, team int, pay int);
insert into staff values
  (1, 'ann', 10, 50), (2, 'bo', 10, 30), (3, 'cy', 20, 40), (4, 'di', 20, null), (5, 'ed', null, 10), (6, 'fay', 40, 60);

create table teams (id int, city string, budget int);
insert into teams values (10, 'Lyon', 70), (20, 'Oslo', 40), (30, 'Oslo', 20), (null, 'Rome', 5);
