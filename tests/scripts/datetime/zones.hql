select from_utc_timestamp('2024-07-01 12:00:00', zone), to_utc_timestamp('2024-01-01 12:00:00', zone)
from (values ('Europe/Paris'), ('PST'), ('GMT+5:30'), (null)) z (zone);
select from_utc_timestamp(86400000, 'Asia/Tokyo'), from_utc_timestamp(1.5, 'UTC');
select from_utc_timestamp('2024-07-01 12:00:00', 'Paris');

select current_date = to_date(current_timestamp), unix_timestamp() > 1700000000;
set hive.test.currenttimestamp=2024-01-01 20:00:00;
select current_date, current_timestamp, from_unixtime(unix_timestamp());
