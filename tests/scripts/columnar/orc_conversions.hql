set hive.metastore.disallow.incompatible.col.type.changes=false;

-- An old partition of an ORC table has the table's columns, without CASCADE too.
create table p (n int) partitioned by (day int) stored as orc;
insert into p partition (day = 1) values (300);
alter table p add columns (added string);
insert into p partition (day = 1) values (3, 'new');
alter table p change n n tinyint;
select n, added from p order by n;

create table t (f float, b binary, flag string, d date, ts timestamp, s string) stored as orc;
insert into t values (0.1, 'a~', '1', '2020-01-02', '2020-07-01 12:00:00', '2020-01-01 12:00:00'),
  (null, '', 'true', '1000-01-06', '1000-01-06 12:00:00.5', '1000-01-01 12:00:00');
alter table t replace columns (f double, b string, flag boolean, d string, ts string, s timestamp);
select * from t;

create table days (ts timestamp) stored as orc;
insert into days values ('2020-07-01 03:00:00');
alter table days change ts ts date;
select * from days;

create table pairs (m array<struct<k:int,v:string>>) stored as parquet;
insert into pairs select array(named_struct('k', 1, 'v', 'one'), named_struct('k', 2, 'v', 'two'));
alter table pairs replace columns (m map<bigint,string>);
select m, m[2] from pairs;
