create table t (y tinyint, i int, l bigint, f float, m decimal(6,2), w decimal(38,30), s string, d date, ts timestamp, b boolean);

create view branches as
select if(b, y, l) a, if(b, l, f) b, if(b, i, m) c, if(b, m, f) d, if(b, w, l) e, if(b, i, s) f, if(b, d, ts) g,
       if(b, d, s) h, if(b, null, m) i, if(b, array(y), array(m)) j
from t;
describe branches;

create view unions as select y, m, d, null n from t union all select l, i, ts, s from t;
describe unions;

select if(b, b, s) from t;
select coalesce(d, i) from t;
select i from t union all select d from t;
