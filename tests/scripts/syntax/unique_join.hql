create table a (k int);
create table b (k int);
create table c (k int);
insert into a values (1), (2), (3);
insert into b values (2), (4), (5);
insert into c values (2), (3), (4);

from uniquejoin a (a.k), b (b.k), c (c.k) select *;
-- unordered
from uniquejoin preserve a x (x.k), b y (y.k), preserve c z (z.k) select x.k, y.k, z.k;
-- unordered
select a.k, b.k from uniquejoin a (a.k + 1), preserve b (b.k);

from uniquejoin a (a.k), preserve b (b.k) select *;
from uniquejoin a (a.k, a.k), b (b.k) select a.k;
