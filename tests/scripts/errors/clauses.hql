create table sales (id int, tags array<string>);
select id from sales order by 2;
select distinct id from sales order by size(tags);
select id from sales order by id sort by id;
select id from sales order by id distribute by id;
select id from sales cluster by id sort by id;
select id from sales where tags;
select id from sales union all select id, id from sales;
select id from sales union all select tags from sales;

select id, explode(tags) from sales;
select explode(tags) from sales group by tags;
select explode(tags) as (a, b) from sales;
select id as (a, b) from sales;
select * from sales lateral view size(tags) t as n;
select * from sales lateral view posexplode(tags) t as a, a;

select rank() from sales;
select id from sales where rank() over (order by id) = 1;
select sum(rank() over (order by id)) from sales;
select abs(id) over () from sales;
select sum(id) over w from sales;
select sum(id) over w from sales window w as (w);
select sum(id) over w from sales window w as (order by id), w as (order by id);
select sum(id) over (order by id rows between 1 following and 1 preceding) from sales;
select sum(id) over (order by id, id + 1 range between 1 preceding and current row) from sales;
