source ${data}/every_type.sql;
!mkdir ${tmp}/cut_seq ${tmp}/cut_rc ${tmp}/seq ${tmp}/rc ${tmp}/text ${tmp}/empty;
!dd if=${data}/hive/plain.seq of=${tmp}/cut_seq/file bs=300 count=1 status=none;
!dd if=${data}/hive/binary.rc of=${tmp}/cut_rc/file bs=300 count=1 status=none;
!cp ${data}/hive/plain.seq ${tmp}/seq/file;
!cp ${data}/hive/text_bzip2.rc ${tmp}/rc/file;
!cp ${data}/every_type.txt ${tmp}/text/file;
!touch ${tmp}/empty/file;

create external table seq (${columns}) stored as sequencefile location '${tmp}/cut_seq';
select count(*) from seq;
alter table seq set location '${tmp}/rc';
select count(*) from seq;
alter table seq set location '${tmp}/text';
select count(*) from seq;
alter table seq set location '${tmp}/empty';
select count(*) from seq;

create external table rc (${columns}) stored as rcfile location '${tmp}/cut_rc';
select count(*) from rc;
alter table rc set location '${tmp}/seq';
select count(*) from rc;
alter table rc set location '${tmp}/rc';
select max(id) from rc;

-- What would be lost in silence gets a warning.
create external table numbers (id int, flag int) stored as sequencefile location '${tmp}/seq';
select count(flag) from numbers;
create table commas (a string, b string) row format delimited fields terminated by ',' stored as sequencefile;
insert into commas values ('x,y', 'z');
create table labels (label varchar(3)) stored as rcfile;
insert into labels values ('');
