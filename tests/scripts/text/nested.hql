create table nested (a array<int>, m map<string,int>, s struct<city:string,n:int>, u uniontype<int,string>)
row format delimited fields terminated by '|' collection items terminated by ',' map keys terminated by ':';
load data local inpath '${data}/nested.txt' into table nested;
select * from nested;

-- Each level of nesting takes the next control character.
create table deep (x array<map<string,struct<a:int,b:array<string>>>>) location '${tmp}/deep';
insert into deep select array(map('k', named_struct('a', 1, 'b', array('p', 'q'))), map('l', named_struct('a', 2, 'b', array('r'))));
select * from deep;
create external table deep_bytes (line string) location '${tmp}/deep';
select translate(line, '\002\003\004\005\006', 'BCDEF') from deep_bytes;
