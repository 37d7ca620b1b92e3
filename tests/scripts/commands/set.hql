-- variants: default
set hive.exec.dynamic.partition.mode;
SET hive.exec.dynamic.partition.mode = nonstrict;
set hive.exec.dynamic.partition.mode;
set never.set;

-- Settings that tune Hadoop and Tez are kept.
set hive.execution.engine=tez;
set mapreduce.map.java.opts=-Xmx4g -Dkey=it's;
set mapreduce.map.java.opts;

reset hive.execution.engine;
set hive.execution.engine;
set hive.exec.dynamic.partition.mode;
reset;
set hive.exec.dynamic.partition.mode;
set mapreduce.map.java.opts;

set time zone 'Asia/Tokyo';
select cast('2020-01-01 00:00:00 UTC' as timestamp with local time zone);
SET TIME ZONE LOCAL;
set hive.local.time.zone;

set hive.exec.dynamic.partition=nonstrict;

-- A refused value changes nothing.
set hq.strict.data=maybe;
set hq.batch.rows=0;
set hq.batch.rows;
set hive.local.time.zone=Atlantis/Capital;
set hive.execution.engine=steam;
set hive.security.command.whitelist=set;
set =1;

set hive.exec.parallel=true
select 'swallowed';

reload;
compile `1` as groovy named One.groovy;
crypto create_key --keyName k;
