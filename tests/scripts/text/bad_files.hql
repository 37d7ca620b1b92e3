create table cities (id int, city string) row format delimited fields terminated by ',';
load data local inpath '${data}/cut_off.csv.gz' overwrite into table cities;
select count(*) from cities;
load data local inpath '${data}/gzip_by_another_name.csv' overwrite into table cities;
select count(*) from cities;

alter table cities set tblproperties ('skip.header.line.count' = 'one');

create table custom (id int) row format serde 'com.example.CustomSerDe';
create table other (id int) stored as inputformat 'com.example.CustomInputFormat' outputformat 'com.example.CustomOutputFormat';
