create table written stored as jsonfile location '${tmp}/written' as
select 1 as id, 'a "b"\n\\é' as text, cast('NaN' as double) as odd, 2.50 as paid, true as ok, date '2024-02-29' as day,
       cast('hi' as binary) as bytes, map(1, array(null, 2)) as m, named_struct('a', cast(null as int)) as s;
create external table written_bytes (line string) location '${tmp}/written';
select * from written_bytes;
select id, text = 'a "b"\n\\é', odd, paid, ok, day, bytes, m, s from written;
