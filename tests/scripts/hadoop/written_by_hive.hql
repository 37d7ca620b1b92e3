-- Hive 2.3.9 wrote the files in hive/ from every_type.txt, in the time zone UTC.
source ${data}/every_type.sql;
create table files (${columns}) partitioned by (kind string) stored as sequencefile;
load data local inpath '${data}/hive/plain.seq' into table files partition (kind = 'plain');
load data local inpath '${data}/hive/deflate_records.seq' into table files partition (kind = 'records');
load data local inpath '${data}/hive/snappy_blocks.seq' into table files partition (kind = 'blocks');
alter table files set serde 'org.apache.hadoop.hive.serde2.lazybinary.LazyBinarySerDe';
load data local inpath '${data}/hive/binary_deflate_blocks.seq' into table files partition (kind = 'binary');
alter table files set fileformat rcfile;
load data local inpath '${data}/hive/binary.rc' into table files partition (kind = 'rc');
load data local inpath '${data}/hive/binary_deflate.rc' into table files partition (kind = 'rc compressed');
alter table files set serde 'org.apache.hadoop.hive.serde2.columnar.ColumnarSerDe';
load data local inpath '${data}/hive/text_bzip2.rc' into table files partition (kind = 'rc text');

-- All seven files and the text give the same rows.
select count(*), ${shown} from (select * from files union all select *, 'text' from plain) t group by ${shown} order by id;
select kind, name, moment from files where id = 1 and kind like 'rc%' order by kind;
