set hivevar:columns=id int, flag boolean, tiny tinyint, small smallint, big bigint, single float, ratio double,
  price decimal(7,2), wide decimal(38,10), name string, code char(4), label varchar(9), bytes binary, day date,
  moment timestamp, tags array<string>, counts map<string,int>, place struct<x:int,path:array<struct<n:string>>>;
create table plain (${columns}) row format delimited fields terminated by '|' collection items terminated by ','
  map keys terminated by ':';
load data local inpath '${data}/every_type.txt' into table plain;
set hivevar:shown=id, flag, tiny, small, big, single, ratio, price, wide, name, code, label, hex(bytes), day, moment, tags,
  counts, place;
