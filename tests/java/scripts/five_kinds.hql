-- Hive 2.3.9 prints the same.
source people.sql;
add jar ${jar};

create temporary function initials as 'example.Initials';
select id, initials(name), initials(price) from people;
select initials('on constants'), initials(null);
select id from people where initials(name) = 'G';

create temporary function overloads as 'example.Overloads';
select overloads(id), overloads(2Y), overloads(cast(n as float)), overloads(name, 'x', id), overloads(tags),
       overloads(counts, 'a')
from people;

create temporary function inspect as 'example.Inspect';
create temporary function copy as 'example.Copy';
select inspect(price), inspect(tags), inspect(counts), inspect(home) from people;
select inspect(1 + 2), inspect('x'), inspect(array(1, 2)), inspect(map('k', 1.5D)) from people where id = 1;
select copy(name), copy(tags), copy(counts), copy(array(home, home)), copy(home).zip + 1 from people;

create temporary function words as 'example.Words';
select words(name, 'count') from people;
select id, place, word from people lateral view outer words(name) w;

create temporary function mean as 'example.WeightedMean';
select id % 2 as odd, mean(price, n) from people group by id % 2 order by odd;
select mean(price, n) from people where id > 9;
select id, mean(price, n) over (order by id rows between 1 preceding and current row) from people;

create table log (level string, ms int) row format serde 'example.Pairs' with serdeproperties ('separator' = ',');
insert into log select name, n from people;
select * from log;
select ms from log where level like 'a%';
create table keyed row format serde 'example.Pairs' with serdeproperties ('keys' = 'a,b', 'binary' = '')
stored as sequencefile;
insert into keyed select initials(name), id from people;
select b, a from keyed;
