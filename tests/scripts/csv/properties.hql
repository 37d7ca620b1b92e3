-- variants: default tiny-batches
create table payments (id int, note string, paid decimal(5,2))
row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde'
with serdeproperties ('hq.csv.typed' = 'true', 'hq.csv.multiline' = 'true', 'hq.csv.null' = 'NULL', 'escapeChar' = '')
tblproperties ('skip.header.line.count' = '1');
load data local inpath '${data}/export.csv' into table payments;
set hq.split.bytes=5;
select id + 1, translate(note, '\r\n', '<>'), note is null, paid, block__offset__inside__file from payments;

load data local inpath '${data}/open_quote.csv' overwrite into table payments;
select count(*) from payments;
