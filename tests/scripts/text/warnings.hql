-- Without the optimizer a scan reads every column.
-- variants: default tiny-batches
create table sales (id int, city string, paid decimal(5,2)) row format delimited fields terminated by ',';

load data local inpath '${data}/unfit.csv' overwrite into table sales;
select * from sales;
-- A column that is not read gives no warning.
select count(city) from sales;
-- The first place is the same when the file is read in pieces.
set hq.split.bytes=9;
select sum(paid) from sales;
reset hq.split.bytes;

load data local inpath '${data}/title_row.csv' overwrite into table sales;
select * from sales;
load data local inpath '${data}/semicolons.csv' overwrite into table sales;
select * from sales;
select city from sales;
load data local inpath '${data}/blank_line.csv' overwrite into table sales;
select * from sales;
load data local inpath '${data}/latin1.csv' overwrite into table sales;
select count(city) from sales;

create table days (day date, paid int) row format delimited fields terminated by ',';
load data local inpath '${data}/impossible_dates.csv' into table days;
select day from days;
load data local inpath '${data}/decimal_commas.csv' overwrite into table sales;
select id from sales;

insert overwrite table sales values (1, 'Oslo, Norway', 2), (2, 'Lyon', 3);
create table bars (a string, b string) row format delimited fields terminated by '||';

-- Under strict data a warning fails the statement, and the table stays as it was.
set hq.strict.data=true;
insert overwrite table sales values (3, 'two\nlines', 4);
select id from sales;
select sum(paid) from sales;
