-- Tests run without HIVE_HOME, so none of this can start a JVM.
create temporary function up as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper';
create temporary function cut as 'org.apache.hadoop.hive.ql.udf.UDFSubstr' using jar 'hdfs:///lib/hive-exec.jar';
create temporary function pick as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFIf';
create temporary function total as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDAFSum';
create temporary function place as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDAFRank';
create function rows_of as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDTFExplode';
select up('a'), cut('abc', 2), pick(false, 1, 2);
select n, total(n), place() over (order by n desc) from (select rows_of(array(1, 2, 2)) as n) t group by n order by n;

-- A jar that holds nothing but what hq has built in need not be there.
add jar /usr/lib/hive-hcatalog/missing/hive-hcatalog-core.jar;
create table events (id int) row format serde 'org.apache.hive.hcatalog.data.JsonSerDe';
delete jars;

add jar missing.jar;
create temporary function f as 'com.example.F' using jar 'missing.jar';
create temporary function f as 'com.example.F' using jar 'hdfs:///lib/f.jar';
create temporary function f as 'com.example.F';
set hq.java.hive.home=${tmp};
create table custom (id int) row format serde 'com.example.S';
set hq.java.force=true;
select up('a');
