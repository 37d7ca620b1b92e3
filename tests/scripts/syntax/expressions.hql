select 1 + 2 * 3, -2 - -2, 7 div 2 * 2, 1 | 2 & 4, 2 * 3 ^ 1, 'a' || 1 + 2;
select not 1 = 2, true or true and false, 2 between 1 and 3 and false, null is not distinct from null, 1 not in (2, 3);
select 'it\'s' "; two parts", '\u00e9\101', /* a comment; */ 1Y, 2.50BD, 1e2;

-- Keywords that are not reserved are names.
select format, `from`, t.limit from (select 1 format, 2 `from`, 3 `limit`) t limit 1;
from (select 4 n) t select n;
