-- variants: default, tiny-batches, shuffle-joins
source tables.sql;

set hq.optimizer.small.rows=0;

-- More relations than the exhaustive search takes, and none next to one that it joins with.
select count(*), sum(o.pay)
from staff a, staff c, staff e, staff g, staff i, staff k, staff m, staff o,
  staff b, staff d, staff f, staff h, staff j, staff l, staff n
where a.id = b.id and b.name = c.name and c.id = d.id and d.name = e.name and e.id = f.id and f.name = g.name
  and g.id = h.id and h.name = i.name and i.id = j.id and j.name = k.name and k.id = l.id and l.name = m.name
  and m.id = n.id and n.team = o.team and a.id = 1 and c.id = 1 and e.id = 1 and g.id = 1 and i.id = 1;

-- Two columns of one table that equal the same column of another.
select s.name from staff s, teams t where s.team = t.budget and s.pay - 20 = t.budget;

-- A condition on what an outer join adds is applied after it.
-- unordered
select a.name, b.name, city
from staff a left join teams t on a.team = t.id join staff b on b.id = a.id + 1
where coalesce(budget, 0) < b.pay;
