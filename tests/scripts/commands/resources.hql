-- variants: default
add files cities.txt greeting.sql;
add file ${data}/cities.txt;
list files;
delete file cities.txt;
list file;
add file missing.txt;
add jar hdfs:///lib/udfs.jar;
list jars;
delete jars;
list jars;
add archive tools.zip;
add table t;
