select 'order-42' rlike '\\d+$', 'order' regexp '^r', 'Order' rlike '(?i)^o', null rlike 'a', 'a' rlike '';
select regexp_replace('a1b22', '\\d+', '#'), regexp_replace('John Doe', '(\\w+) (\\w+)', '$2, $1'),
  regexp_replace('abc', '', '-'), regexp_replace('5', '5', '\\$'), regexp_replace('abc', 'x', null);
select regexp_replace('ñandú', '.', '*'), regexp_replace('a b', '\\p{Alpha}', 'x'), regexp_replace('aaa', 'a*+a', '-'),
  regexp_replace('abcde', '[a-e&&[^bd]]', '_'), regexp_replace('ab', '(x)?b', '[$1]');
select regexp_replace('é1 ñ', '\\W', '_'), regexp_replace('é1 ñ', '\\D', '_'), regexp_replace('é1 ñ', '\\S', '_'),
  regexp_replace('é1 ñ', '\\b', '|'), regexp_replace('é1 ñ', '\\B', '|');
select regexp_extract('k=v; n=7', '(\\w)=(\\d)', 2), regexp_extract('k=v', '(\\w)='), regexp_extract('k=v', '\\w=', 0),
  regexp_extract('k=v', '(\\d)', 1), regexp_extract('b', '(a)?b', 1);
select split('a,b,,', ','), split('a1b22c', '\\d+'), split('', ','), split('a|b', '\\|'), split(null, ',');
select split('a,b', ',')[1], split('a,b', ',')[2], size(split('a.b', '.'));
select str_to_map('a:1,b:2:3,c'), str_to_map('a=1&&b=2&&a=3&&', '&+', '='), str_to_map('k:')['k'];

-- A pattern may come from a column.
create table rules (id int, pattern string);
insert into rules values (1, '^a'), (2, 'n+'), (3, null), (4, '^a');
select id, 'anna' rlike pattern, regexp_replace('anna', pattern, '_'), split('anna', pattern) from rules order by id;

select regexp_replace('a', '(', 'b');
select regexp_replace('a', 'a', '$');
select regexp_extract('a', 'a', 1);
