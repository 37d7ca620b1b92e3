create table l (k int, name string);
create table r (k int, n int);
insert into l values (1, 'a'), (2, 'b'), (2, 'c'), (4, 'd'), (null, 'e');
insert into r values (2, 20), (2, 21), (3, 30), (4, 40), (null, 50), (7, 70), (8, 80);

select 'inner', name, n from l join r on l.k = r.k order by name, n;
select 'null-safe', name, n from l join r on l.k <=> r.k and n > 21 order by name, n;
select 'left', name, n from l left join r on l.k = r.k and n < 21 order by name, n;
select 'right', name, n from l right join r on l.k = r.k and name <> 'b' order by n;
select 'full', name, n from l full join r on l.k = r.k and n <> 20 order by name, n;
select 'no key', name, n from l full join r on l.k * 10 > r.n order by name, n;
select 'text key', name, n from l join r on concat('a key of some length ', l.k) = concat('a key of some length ', r.k)
order by name, n;

-- The smaller side is built, so each of these runs once either way round.
select 'semi', name from l left semi join r on l.k = r.k order by name;
select 'semi', n from r left semi join l on l.k = r.k order by n;
select 'anti', name from l where not exists (select 1 from r where l.k = r.k) order by name;
select 'anti', n from r where not exists (select 1 from l where l.k = r.k) order by n;
select 'semi with a residual', name from l where exists (select 1 from r where l.k = r.k and n < l.k * 10 + 1)
order by name;

select 'not in with a NULL', count(*) from l where k not in (select k from r);
select 'not in', name from l where k not in (select k from r where k is not null) order by name;
select 'not in nothing', count(*) from l where k not in (select k from r where n < 0);
select 'empty build side', count(*), max(n) from l join (select * from r where n < 0) x on l.k = x.k;
select name from l where k = (select k from r where n < 30);
