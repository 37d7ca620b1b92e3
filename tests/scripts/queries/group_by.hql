source shop.sql;
select city, count(*), count(n), sum(n) from sales group by city order by city;
select count(*), sum(n), max(city) from nothing;
select city, count(*) from nothing group by city;
select upper(city) || '!', sum(n) + 1 from sales where city is not null group by upper(city) order by 1;
select s.city, count(distinct item), count(distinct n), count(distinct item, n) from sales s group by city order by 1;
select city from sales group by city, city having sum(n) > 5 order by city;
select city, sum(n) as total from sales group by city having total < 5;
select city, sum(n) as n from sales group by city having n = 6;
select count(*) from sales having min(id) = 1;
select count(*) from sales having min(id) = 2;
select id % 2 as odd, count(*) from sales group by odd order by odd;
select item from sales group by item order by count(*) desc;
select n between 1 and 2 and city = 'Lyon' from sales where id = 2 group by n between 1 and 2, city;
select distinct count(*) from sales group by id;

select 'all', count(*) from sales group by 1;
set hive.groupby.position.alias=true;
select item, count(*) from sales group by 1 order by 1;
