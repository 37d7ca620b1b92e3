create table events (id int, kind string, tags array<string>);
insert into events select 1, 'a', array('x', 'y') union all select 2, 'b', array('z') union all select 3, 'a', array('x');
create table ids (id int);
create table counts (kind string, n int);
create table tagged (id int) partitioned by (tag string);
set hive.exec.dynamic.partition.mode=nonstrict;

from events
insert overwrite table ids select id where kind = 'a'
insert overwrite table counts select kind, count(*) group by kind
insert into tagged partition (tag) select id, tag lateral view explode(tags) t as tag;
select * from ids order by id;
select * from counts order by kind;
select * from tagged order by tag, id;

-- Each branch reads the source as it was before the statement.
from ids i join events e on i.id = e.id
insert overwrite table ids select i.id + 10 order by 1 desc limit 1
insert into counts select 'joined', count(*);
select * from ids;
select n from counts where kind = 'joined';

from events
insert into ids select id where id = 1
insert into ids select id where id = 2;
select * from ids order by id;

from events
insert overwrite table ids select id
insert overwrite table ids select id + 1;
