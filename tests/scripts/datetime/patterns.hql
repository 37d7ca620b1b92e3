select date_format('2024-03-09 00:05:07.089', pattern)
from (values ('yyyy-MM-dd HH:mm:ss.SSS'), ('yy/M/d h:m a'), ('EEE EEEE MMM MMMM G'), ('D w W F u k K'),
             ("'day' d 'o''clock'"), ('z Z X'), ('q')) p (pattern);
select date_format('2024-12-30', 'YYYY-MM-dd');
select from_unixtime(0), from_unixtime(-1, 'yyyyMMddHHmmss'), from_unixtime(1700000000, 'dd MMM yyyy');

select text, from_unixtime(unix_timestamp(text, pattern))
from (values ('20240309', 'yyyyMMdd'),
             ('2024-3-9 and more', 'yyyy-MM-dd'),
             ('2023-14-32', 'yyyy-MM-dd'),
             ('09/mar/2024:10:00:00 -0730', 'dd/MMM/yyyy:HH:mm:ss Z'),
             ('2024-03-09T10:00:00+01:00', "yyyy-MM-dd'T'HH:mm:ssXXX"),
             ('Sat March 9 12:30 AM PST 2024', 'EEE MMM d hh:mm a z yyyy'),
             ('2024 69', 'yyyy D'),
             ('9.3.99', 'd.M.yy'),
             ('2024/03/09', 'yyyy-MM-dd')) p (text, pattern);
select unix_timestamp('1970-01-02 00:00:01'), unix_timestamp('1970-01-02'), unix_timestamp(date '1970-01-02'),
       to_unix_timestamp(timestamp '1969-12-31 23:59:59.5');

select from_unixtime(0, 'yyyy-MM-ddTHH');
