-- Classes of Hive's own jars, run in Java. Hive 2.3.9 prints the same.
source people.sql;
set hq.java.force=true;
add jar ${contrib};

create temporary function j_substr as 'org.apache.hadoop.hive.ql.udf.UDFSubstr';
create temporary function j_conv as 'org.apache.hadoop.hive.ql.udf.UDFConv';
create temporary function j_replace as 'org.apache.hadoop.hive.ql.udf.UDFRegExpReplace';
create temporary function j_md5 as 'org.apache.hadoop.hive.ql.udf.UDFMd5';
create temporary function j_sqrt as 'org.apache.hadoop.hive.ql.udf.UDFSqrt';
create temporary function j_json as 'org.apache.hadoop.hive.ql.udf.UDFJson';
select j_substr(name, id, 4), j_conv(n, 10, 2), j_replace(name, '[aeiou]+', '<$0>'), j_md5(name), j_sqrt(price),
       j_json(concat('{"a":[', id, ',', n, ']}'), '$.a[1]')
from people;

create temporary function j_initcap as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFInitCap';
create temporary function j_round as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFRound';
create temporary function j_sort as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFSortArray';
create temporary function j_keys as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFMapKeys';
create temporary function j_struct as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFNamedStruct';
create temporary function j_printf as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFPrintf';
create temporary function j_date_add as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFDateAdd';
create temporary function j_utc as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFFromUtcTimestamp';
create temporary function j_plus as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPPlus';
select j_initcap(name), j_round(price, 1), j_sort(tags), j_keys(counts), j_struct('id', id, 'home', home),
       j_printf('%03d %s', id, name), j_date_add(date '2024-02-27', n),
       j_utc(cast(concat('2024-03-10 0', id, ':30:00.25') as timestamp), 'Asia/Tokyo'), j_plus(n, '0.5')
from people;
select reflect('java.lang.Character', 'getName', 64 + id), reflect2(name, 'codePointAt', 0) from people;

create temporary function j_explode as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDTFExplode';
create temporary function j_inline as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDTFInline';
select id, k, v from people lateral view j_explode(counts) e as k, v;
select j_inline(array(home)) from people where home is not null;

create temporary function j_avg as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDAFAverage';
create temporary function j_max as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDAFMax';
create temporary function j_list as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDAFCollectList';
create temporary function j_corr as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDAFCorrelation';
create temporary function j_percentile as 'org.apache.hadoop.hive.ql.udf.UDAFPercentile';
create temporary function j_concat as 'org.apache.hadoop.hive.contrib.udaf.example.UDAFExampleGroupConcat';
select j_avg(price), j_max(home), j_list(name), round(j_corr(id, n), 6), j_percentile(n, array(0.25D, 0.5D)),
       j_concat(name)
from people;

create temporary function j_add as 'org.apache.hadoop.hive.contrib.udf.example.UDFExampleAdd';
create temporary function j_sequence as 'org.apache.hadoop.hive.contrib.udf.UDFRowSequence';
select j_add(id, n, 100), j_add(id, 0.5D), j_sequence() from people;

create table typed (id int, name string) row format serde 'org.apache.hadoop.hive.contrib.serde2.TypedBytesSerDe'
stored as sequencefile;
insert into typed select id, name from people where name is not null;
select * from typed;
