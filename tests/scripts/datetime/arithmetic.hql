create table stays (arrival string, nights int);
insert into stays values ('2024-02-28', 2), ('2023-12-31 22:00:00', 1), ('never', 1), ('2024-01-01', null);

select date_add(arrival, nights), date_sub(arrival, nights), datediff(arrival, '2024-01-01 23:00:00'),
       last_day(arrival), next_day(arrival, 'we'), cast(arrival as date) + interval (nights) month
from stays;

-- The last day of a month stays a last day.
select add_months('2023-02-28', 1), add_months('2024-02-28', 1), add_months('2024-03-30', -1),
       add_months('2024-01-31 08:15:00', 1, 'dd.MM.yyyy HH:mm');
select months_between('2024-03-31', '2024-02-29'), months_between('2024-03-15 23:00:00', '2023-03-15'),
       months_between('2024-03-02', '2024-01-01'), months_between('2024-03-02', '2024-01-01', false);
select next_day('2024-01-01', 'Monday'), next_day('2024-01-01', 'noday');
select interval 2 years, interval '36' hour, interval '1.25' second, interval (-1) day;
select datetime_legacy_hybrid_calendar(date '1582-10-14'), datetime_legacy_hybrid_calendar(date '1582-10-15');

select date_add('2024-01-01', 1.5);
select interval 'many' day;
