-- variants: shuffle-joins
create table orders (id int, customer int);
create table customers (id int, city string);
insert into orders values (1, 1), (2, 1), (3, 2);
insert into customers values (1, 'Lyon'), (2, 'Oslo');

explain select city, count(*) from orders o left outer join customers c on o.customer = c.id group by city;

-- The aggregation has brought the rows of a key together, so the window needs no shuffle of its own.
explain select id, c, rank() over (partition by id order by c) from (select id, count(*) c from orders group by id) x;
