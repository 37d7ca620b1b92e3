source shop.sql;
select 1, 'a', null, 2 + 3 as five;
select * from sales where id = 1;
select s.*, n * 2 from sales s where s.id = 2;
from sales select id, city where n > 3;
select id from sales where n is null or city is null;
-- unordered
select distinct city, item from sales where city = 'Oslo';
select concat_ws('-', *) from (select city, item from sales where id = 1) s;
select x, y from (select id, n from sales where id = 3) s (x, y);
select * from (select id, id from sales where id = 4) twice;
select col1, col2 from (values (1, 'a'), (2.5, 'b')) v;
select k, word from table(values (1, 'one')) as v (k, word);

create table people (name string, home struct<city:string,zip:int>, pets array<struct<kind:string>>);
insert into people select 'Ada', named_struct('city', 'Lyon', 'zip', 69001), array(named_struct('kind', 'cat'));
select home.city, p.home.zip, pets.kind, pets[0].kind from people p;

set hive.support.quoted.identifiers=none;
select `i.*` from sales where id = 1;
select s.`(id|n)?+.+` from sales s where id = 1;
select `zip.*` from sales;
