source pets.sql;
select * from owners join pets using (id) order by pet;
select id, o.id, p.id from owners o full join pets p using (id) where id > 2 order by 1;
select id, pet from owners right join pets using (id) where name is null order by pet;
select a.name, b.name from owners a join owners b on a.id + 1 = b.id order by 1;
-- Joins nest to the left unless parentheses say otherwise.
select o.name, q.pet from owners o left join pets p on o.id = p.id join pets q on p.pet = q.pet order by 1, 2;
select o.name, q.pet from owners o left join (pets p join pets q on p.pet = q.pet) on o.id = p.id order by 1, 2;
select /*+ mapjoin(p) */ count(*) from owners o join pets p on o.id = p.id;

select id from owners o join pets p on o.id = p.id;
select * from owners join owners;
select * from owners join pets using (name);
select pet from owners o left semi join pets p on o.id = p.id;
select * from owners o join pets p on o.id = q.id join pets q;
