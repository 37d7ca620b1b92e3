create table posts (id int, tags array<string>, votes map<string,int>);
insert into posts select 1, array('a', 'b'), map('up', 2);
insert into posts select 2, if(false, array('x'), null), map('down', 1);
select id, tag from posts lateral view explode(tags) t as tag order by id, tag;
select id, tag from posts lateral view outer explode(tags) t as tag order by id, tag;
select id, v.key, v.value from posts lateral view explode(votes) v order by id;
select place, tag, way from posts
lateral view posexplode(tags) t as place, tag
lateral view explode(votes) t as way, votes_cast
order by place;
select part from posts lateral view explode(array(tags, tags)) a as copy lateral view explode(copy) b as part
where part = 'b';
select p.id, q.id, tag from posts p lateral view explode(tags) t as tag join posts q on q.id > p.id order by tag;
select explode(tags) as tag from posts order by tag desc;
select posexplode(tags) as (place, tag) from posts limit 1;
select id, twice from posts, lateral table(values (id * 2)) as v (twice) order by id;
