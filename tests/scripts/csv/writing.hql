create table plain row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde' location '${tmp}/plain'
as select 1 as id, 'a "b", c' as note, cast(null as string) as nothing;
create external table plain_bytes (line string) location '${tmp}/plain';
select * from plain_bytes;
select * from plain;
insert into plain values ('2', 'back\\slash', 'two\nlines');

create table exact (day date, note string) row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde'
with serdeproperties ('separatorChar' = '§', 'escapeChar' = '\\', 'hq.csv.typed' = 'true', 'hq.csv.null' = '',
                      'hq.csv.multiline' = 'true')
location '${tmp}/exact' tblproperties ('skip.header.line.count' = '1');
insert into exact values ('2024-02-29', 'x"y\\z§\n'), (null, ''), ('2000-01-01', null);
select day, replace(note, '\n', '<LF>') from exact;
create external table exact_bytes (line string) location '${tmp}/exact';
select * from exact_bytes;
