-- Which values are read, and so warned of, depends on the plan.
-- variants: default tiny-batches
create table hits (host string, seen timestamp, verb char(4), path string, status int, bytes bigint, note string)
row format serde 'org.apache.hadoop.hive.serde2.RegexSerDe'
with serdeproperties ('input.regex' = '(\\S+) \\[(.*)\\] "([A-Z]+) (.*)" (\\S+) (\\S+)(?: (.*))?',
                      'input.regex.case.insensitive' = 'true');
load data local inpath '${data}/access.log' into table hits;
select * from hits;
select count(*) from hits;

alter table hits set tblproperties ('serialization.encoding' = 'ISO-8859-1', 'skip.header.line.count' = '3');
select path, block__offset__inside__file > 0 from hits where bytes = 7;

alter table hits add columns (extra string);
select * from hits;

-- The contrib class minds no number of groups.
create table words (a string, b string, c string)
row format serde 'org.apache.hadoop.hive.contrib.serde2.RegexSerDe'
with serdeproperties ('input.regex' = '(\\w)(\\w*).*');
load data local inpath '${data}/access.log' into table words;
select * from words;

create table flags (text string, flag boolean)
row format serde 'org.apache.hadoop.hive.serde2.RegexSerDe'
with serdeproperties ('input.regex' = '([^:]*)(?::(.*))?') location '${tmp}/flags';
insert overwrite directory '${tmp}/flags' select explode(array('a:TRUE', 'b:yes', '\\N'));
select text is null, flag from flags;
