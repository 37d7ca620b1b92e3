create table a (x int);
create table b (x int);
insert into a values (1), (1), (1), (2), (null), (null);
insert into b values (1), (1), (3), (null);
select count(*) from (select x from a union all select x from b) u;
select x from a union select x from b order by x;
select x from a intersect select x from b order by x;
select x from a intersect all select x from b order by x;
select x from a except select x from b;
select x from a except all select x from b order by x;
select x from b minus select x from a;
-- All three operators bind equally, from the left.
select x from a union select x from b intersect select 3;
select 2 union (select x from b intersect select 3) order by 1;
(select x from a order by x desc limit 1) union all (select x from b order by x desc limit 1) order by x;
select x from b union all select 9 order by x desc limit 2;
select 1 as v union all select 2.5 union all select null order by v;
