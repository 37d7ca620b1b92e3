create table stock (id int, name string, price decimal(5,2), tags array<string>);
insert into stock values (1, 'bolt', 0.10, array('m4')), (2, 'nut', 0.05, array('m4', 'zinc')), (3, 'saw', 12, null);
insert into stock values (4, 'file', null, null);

update stock set price = price * 2, name = upper(name) where id < 3;
select * from stock;

-- Each value is computed from the old row, and converted as an insert would.
update stock set id = price, price = id, tags = array(name) where stock.name = 'saw';
update stock set price = 'none' where id = 1;
select * from stock;

-- A NULL condition changes nothing.
delete from stock where price > 0.09;
select id from stock;
update stock set name = 'x' where false;
delete from stock where id = 99;
select id, name from stock;

-- Rows that are alike are told apart.
create table twins (n int);
insert into twins values (1), (1), (1), (2);
delete from twins where block__offset__inside__file = 2;
select * from twins;
delete from twins;
select count(*) from twins;
update twins set n = 1;

create temporary table notes (n int, note string);
insert into notes values (1, 'a'), (2, 'b');
update notes set note = concat(note, n) where n = 2;
select * from notes;

-- Statistics go.
analyze table stock compute statistics;
show tblproperties stock ('numRows');
delete from stock where id = 4;
show tblproperties stock ('numRows');
