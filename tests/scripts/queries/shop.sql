create table sales (id int, city string, item string, n int);
insert into sales values
  (1, 'Lyon', 'tea', 3), (2, 'Lyon', 'jam', 1), (3, 'Oslo', 'tea', 4), (4, 'Oslo', 'tea', 2),
  (5, 'Oslo', 'jam', null), (6, null, 'tea', 7);
create table nothing like sales;
