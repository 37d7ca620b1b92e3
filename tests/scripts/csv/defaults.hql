-- The warnings come in the order in which batches meet them.
-- variants: default
create table notes (id int, a string, b varchar(9)) row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde';
describe notes;
load data local inpath '${data}/quotes.csv' into table notes;
select id, concat('[', a, ']'), concat('[', b, ']') from notes;

-- Line breaks in quotes split records, and a backslash vanishes.
load data local inpath '${data}/export.csv' overwrite into table notes;
select * from notes;

load data local inpath '${data}/semicolons.csv' overwrite into table notes;
select * from notes;
alter table notes set serdeproperties ('separatorChar' = ';', 'quoteChar' = "'");
select * from notes;
alter table notes set serdeproperties ('separatorChar' = "'");
