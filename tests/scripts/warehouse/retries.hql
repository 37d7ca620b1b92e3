create table numbers as select explode(array(1, 2, 3)) as n;
create table copies (n int);
add file ${data}/flaky.sh;

-- The program passes all its rows on before it fails, the first two times.
insert into copies select transform (n) using 'sh flaky.sh ${tmp}/a 2 75' as (n int) from numbers;
select count(*), sum(n) from copies;
select sum(n) from (select transform (n) using 'sh flaky.sh ${tmp}/b 1 75' as (n int) from numbers) t;

-- Too often, for a reason that does not pass, and with retries off.
insert into copies select transform (n) using 'sh flaky.sh ${tmp}/c 3 75' as (n int) from numbers;
insert into copies select transform (n) using 'sh flaky.sh ${tmp}/d 1 1' as (n int) from numbers;
set hq.task.attempts=1;
insert into copies select transform (n) using 'sh flaky.sh ${tmp}/e 1 75' as (n int) from numbers;
select count(*), sum(n) from copies;
