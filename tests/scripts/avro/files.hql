create external table numbers (n int, word string) stored as avro location '${tmp}/numbers';
create temporary table source as select pos n, concat('word ', pos) word from (select posexplode(split(space(19999), ' '))) p;

insert into numbers select * from source;
set hive.exec.compress.output=true;
insert into numbers select * from source;
set avro.output.codec=snappy;
insert into numbers select * from source;
set avro.output.codec=bzip2;
insert into numbers select * from source;
set avro.output.codec=xz;
insert into numbers select * from source;
set avro.output.codec=zstandard;
insert into numbers select * from source;
set avro.output.codec=rar;
insert into numbers select * from source;

select count(*), sum(n), count(distinct word) from numbers;
set hq.split.bytes=5000;
select count(*), sum(n), count(distinct word) from numbers;

create external table widened (word string, extra date, n double) stored as avro location '${tmp}/numbers';
select distinct * from widened where n = 7;
create external table mistyped (word int) stored as avro location '${tmp}/numbers';
select max(word) from mistyped where input__file__name like '%000000_0';

!mkdir ${tmp}/cut ${tmp}/text;
!dd if=${tmp}/numbers/000000_0 of=${tmp}/cut/part bs=1000 count=1 status=none;
alter table numbers set location '${tmp}/cut';
select count(*) from numbers;
dfs -cp ${data}/visit.avsc ${tmp}/text;
alter table numbers set location '${tmp}/text';
select count(*) from numbers;
