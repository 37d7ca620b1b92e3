-- Enough rows for several batches, so that filters change their order and join filters take a rest.
create table numbers as
select pos as n, pos % 10 as digit, concat('a long text for number ', pos) as text, if(pos % 7 = 0, null, pos) as holed
from (select posexplode(split(space(19999), ' '))) rows_made;

select count(*), sum(n) from numbers where digit = 3 and n >= 10000 and text like '%33';
select n, text from numbers where holed is null and n between 10 and 30 and n + digit > 20 order by n;
select count(*) from numbers where n < 0 and text like '%1%';

create table few as select n from numbers where n in (5, 7, 19999);
create table most as select n from numbers where n < 19000;
select sum(a.digit) from numbers a join few b on a.holed = b.n;
select count(*), max(a.text) from numbers a join most b on a.n = b.n where a.digit = 9;
