create table numbers as select pos as n from (select posexplode(split(space(49999), ' '))) t;
create table kept as select 'old' as a;

insert overwrite table kept select transform(1) using 'sh -c "echo new; echo no such column >&2; exit 3"' as a;
select * from kept;

select transform(1) using 'no-such-program' as a;
select transform(1) using ' ' as a;
select transform(1) using 'sh -c "kill -9 $$"' as a;

select max(a) from (select transform(n) using 'echo early' as a from numbers) t;
set hive.exec.script.allow.partial.consumption=true;
select max(a) from (select transform(n) using 'echo early' as a from numbers) t;
