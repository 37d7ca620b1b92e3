source pets.sql;
select name, pet from owners o join pets p on o.id <=> p.id where o.id is null;
select name, pet from owners o join pets p on o.id > p.id where name = 'Bo' order by pet;
select name, pet from owners o join pets p on o.id = p.id or pet = 'gnu' where name > 'B' order by name, pet;
select name, pet from owners o join pets p on cast(o.id as string) = p.id - 1 order by name;
-- In an outer join, ON decides what matches and WHERE what stays.
select name, pet from owners o left join pets p on o.id = p.id and pet = 'dog' order by name;
select name, pet from owners o left join pets p on o.id = p.id where pet = 'dog';
select name, pet from owners o left join pets p on o.id = p.id and name = 'Bo' order by name;
select name from owners o left join pets p on o.id = p.id where p.id is null order by name;
select name, pet from owners o full join pets p on o.id > p.id + 1 order by name, pet;
select name from owners o left semi join pets p on o.id < p.id and pet = 'eel';
select name, pet from owners o join pets p on o.id = p.id and p.id in (select max(id) - 1 from owners);
