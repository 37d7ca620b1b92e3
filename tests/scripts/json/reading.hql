create table orders (id int, paid decimal(5,2), `at` timestamp, tags array<string>, who struct<name:string,age:int>,
                     counts map<string,int>, raw string)
row format serde 'org.apache.hive.hcatalog.data.JsonSerDe';
load data local inpath '${data}/orders.json' into table orders;
select * from orders;
select who.name from orders where id = 1;

create table events (ts timestamp, user_name string, tags array<string>, either uniontype<int,string>, m map<string,int>)
row format serde 'org.openx.data.jsonserde.JsonSerDe'
with serdeproperties ('mapping.ts' = 'timestamp', 'dots.in.keys' = 'true');
load data local inpath '${data}/openx.json' into table events;
select * from events;
