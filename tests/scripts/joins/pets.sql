create table owners (id int, name string);
insert into owners values (1, 'Ada'), (2, 'Bo'), (3, 'Cy'), (null, 'Di');
create table pets (id int, pet string);
insert into pets values (1, 'cat'), (1, 'dog'), (2, 'eel'), (4, 'fox'), (null, 'gnu');
create table no_pets like pets;
