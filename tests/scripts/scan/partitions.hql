set hive.metastore.disallow.incompatible.col.type.changes=false;
create table readings (n string, s struct<a:int>) partitioned by (day date) row format delimited fields terminated by ',';
insert into readings partition (day = '2024-01-01') select '10', named_struct('a', 1);
insert into readings partition (day = '2024-01-01') select 'ten', named_struct('a', 2);

-- The old partition keeps its own columns and separator.
alter table readings change n n int;
alter table readings change s s struct<a:string,b:int>;
alter table readings add columns (note string);
alter table readings set serdeproperties ('field.delim' = '|');
insert into readings partition (day = '2024-01-02') select 20, named_struct('a', 'x', 'b', 3), 'a,b';
-- unordered
select * from readings;
select n + 1 from readings where n > 5 and note is null;
select count(*) from readings where day > '2024-01-01' or n = 10;

-- A join filter on a partition key.
create table days (day date);
insert into days values ('2024-01-02');
select r.n from readings r join days d on r.day = d.day;
