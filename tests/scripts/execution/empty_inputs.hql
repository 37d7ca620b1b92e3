create table nothing (k int, v string);
create table one as select 1 as k;

select count(*), sum(k), max(v) from nothing;
select k, count(*) from nothing group by k;
select count(*) from nothing union all select count(*) + 1 from nothing order by 1;
select one.k, v from one left join nothing on one.k = nothing.k;
select one.k, v from nothing full join one on one.k = nothing.k;
select count(*) from one cross join nothing;
select count(*) from (select k from one order by k limit 0) x;
select k from nothing order by k limit 3;
