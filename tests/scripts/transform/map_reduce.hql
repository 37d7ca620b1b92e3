create table lines as select explode(array('to be or not to be', 'to see', 'or not')) as line;
add file words.sh;
add file ${data}/programs/count.awk;

-- unordered
from (from lines map line using 'words.sh' as word cluster by word) words
reduce word using 'awk -f count.awk' as (word string, n int);

-- More than a pipe holds, in both directions at once.
create table numbers as select pos as n from (select posexplode(split(space(49999), ' '))) t;
select count(*), sum(n) from (select transform(n) using 'sed p' as (n int) from numbers) t;

-- A limit ends a program that would never end.
select transform(1) using 'yes' as a limit 2;
