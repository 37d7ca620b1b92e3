-- variants: default
set hivevar:suffix=2024;
set hivevar:condition=n > 1 and n < 4;
set hivevar:nothing=;
create table t_${suffix} as select explode(array(1, 2, 3, 4)) as n;
select n ${nothing} from t_${hivevar:suffix} where ${condition} order by n;

set limit=7;
set system:colour=red;
set hivevar:pointer=suffix;
select ${hiveconf:limit}, '${system:colour}', '${env:TZ}', ${hivevar:${pointer}};

-- Variables outlast a reset.
reset limit;
set hivevar:suffix;
set env:TZ;
set hivevar:missing;
set env:TZ=UTC;

select '${sufix}';
set hq.strict.data=true;
select '${sufix}';
set hive.variable.substitute=false;
select '${suffix}';
