-- variants: default
dfs -mkdir ${tmp}/a/b;
dfs -mkdir -p ${tmp}/a/b;
dfs -put cities.txt ${tmp}/a/b;
dfs -put cities.txt ${tmp}/a/b;
dfs -put -f cities.txt ${tmp}/a/b;
dfs -cp ${tmp}/a/b/cities.txt ${tmp}/a/b/copy.txt;
dfs -touchz ${tmp}/a/_SUCCESS;
dfs -ls -R -C ${tmp};
dfs -count ${tmp}/a;
dfs -du -s ${tmp}/a;

create external table cities (name string) location '${tmp}/a/b';
select count(*) from cities;

dfs -getmerge ${tmp}/a/b ${tmp}/merged;
dfs -mv ${tmp}/merged ${tmp}/moved;
dfs -cat ${tmp}/m*;
dfs -test -d ${tmp}/a;
dfs -test -e ${tmp}/merged;

dfs -cp ${tmp}/a ${tmp}/a/b;
dfs -rm ${tmp}/a;
dfs -rmdir ${tmp}/a;
dfs -rm -f ${tmp}/missing;
dfs -rm -r ${tmp}/a;
select count(*) from cities;

dfs -rm -r ${hiveconf:hive.metastore.warehouse.dir};
dfs -mkdri ${tmp}/c;
dfs -cp ${tmp}/moved;

dfs -chmod 640 ${tmp}/moved;
dfs -chmod -R g+w,u=rx ${tmp}/moved;
!stat -c %a ${tmp}/moved;
dfs -chmod everyone ${tmp}/moved;
!truncate -s 1536 ${tmp}/sized;
dfs -du -h ${tmp}/sized;
