-- Hive 2.3 wrote this file, with snappy, in UTC. It names no time zone.
create table sample like file avro '${data}/written_by_hive.avro';
load data local inpath '${data}/written_by_hive.avro' into table sample;
select * from sample;
set hive.avro.timestamp.skip.conversion=true;
select ts from sample;
