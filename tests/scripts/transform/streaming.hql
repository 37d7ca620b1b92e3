create table pets as
select stack(4, 1, 'cat', 4.5, 2, 'dog', 12.0, 3, cast(null as string), 0.1, 4, 'cat', 3.0) as (id, kind, weight);

select * from (select transform(id, kind) using 'tr a-z A-Z' as (id int, kind string) from pets) t order by id;

-- Without AS, the first field is the key and the rest the value.
select key, value from (select transform(id, id * 2, weight) using 'cat' from pets) t order by key;

-- Missing fields are NULL, and further ones are dropped.
select transform(id) using 'cat' as a, b from pets where id = 1;
select transform(id, kind, weight) using 'cat' as a, b from pets where id = 1;

-- Nested values go out as JSON.
select transform(array(id, 2), named_struct('k', kind)) using 'cat' as a, b from pets where id = 1;

select transform(id, kind) row format delimited fields terminated by ','
using 'tr , :' as (id int, kind string) row format delimited fields terminated by ':'
from pets where id = 2;

-- No shell reads the command.
select transform(id, kind) using 'awk "{ print $2 $1 }"' as tag from pets where id = 2;

-- A last line needs no line break, and no row starts no program.
select transform(id) using 'printf done' as a from pets where id = 1;
select transform(id) using 'echo started' as a from pets where id = 9;

set my.setting=seen;
select transform(id) using 'printenv my_setting' as a from pets where id = 1;

select count(distinct a) from (
  select transform(1) using 'printenv HIVE_SCRIPT_OPERATOR_ID' as a
  union all select transform(1) using 'printenv HIVE_SCRIPT_OPERATOR_ID' as a) t;

set hive.exec.script.wrapper=echo wrapped;
select transform(1) using 'cat' as a;
reset hive.exec.script.wrapper;

-- Only files are compressed.
set hive.exec.compress.output=true;
select transform('plain') using 'cat' as a;

set hive.transform.escape.input=true;
select a = 'x\ty\nz\\', b from (select transform('x\ty\nz\\', 7) using 'cat' as a, b) t;
select transform('x\ty') using 'tr -c a-z\\n ?' as a;
