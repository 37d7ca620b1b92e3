-- A byte order mark, CRLF, a lone CR and no last line end, plain and in gzip.
create table cities (id int, city string) row format delimited fields terminated by ',';
load data local inpath '${data}/line_ends.csv' into table cities;
load data local inpath '${data}/line_ends.csv.gz' into table cities;
select id, city, length(city) from cities;

-- Header and footer are skipped once a file, however it is split.
set hq.split.bytes=7;
create table report (id int, city string, paid decimal(5,2)) row format delimited fields terminated by ','
tblproperties ('skip.header.line.count' = '2', 'skip.footer.line.count' = '1');
load data local inpath '${data}/report.csv' into table report;
select * from report;

create table titled (id int, city string, paid decimal(5,2)) row format delimited fields terminated by ','
location '${tmp}/titled' tblproperties ('skip.header.line.count' = '1');
load data local inpath '${data}/title_row.csv' into table titled;
load data local inpath '${data}/title_row.csv' into table titled;
select count(*), sum(paid) from titled;

-- An insert writes the header that a scan will skip.
reset hq.split.bytes;
insert overwrite table titled values (7, 'Rome', 1);
select * from titled;
create external table titled_bytes (line string) location '${tmp}/titled';
select * from titled_bytes;

set textinputformat.record.delimiter=,;
select trim(line) from titled_bytes limit 2;
