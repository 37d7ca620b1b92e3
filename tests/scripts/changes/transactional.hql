-- variants: default tiny-batches shuffle-joins spilling
create table full_acid (id int) clustered by (id) into 2 buckets stored as orc tblproperties ('TRANSACTIONAL' = 'True');
show tblproperties full_acid ('transactional');
show tblproperties full_acid ('transactional_properties');
insert into full_acid values (1), (2);
delete from full_acid where id = 1;
alter table full_acid compact 'major' and wait;
select * from full_acid;
alter table full_acid set tblproperties ('transactional' = 'false');
alter table full_acid unset tblproperties ('transactional');
alter table full_acid set tblproperties ('transactional_properties' = 'insert_only');
alter table full_acid compact 'huge';

create transactional table parts (id int) partitioned by (p int);
insert into parts partition (p = 1) values (1);
insert into parts partition (p = 1) values (2);
alter table parts partition (p = 1) compact 'minor';
alter table parts partition (p = 1) concatenate;
select count(distinct input__file__name), sum(id) from parts;

create table appended (id int) tblproperties ('transactional' = 'true', 'transactional_properties' = 'insert_only');
insert into appended values (1);
merge into appended using full_acid f on appended.id = f.id when not matched then insert values (f.id);
update appended set id = 2;
delete from appended;
select * from appended;

create table text_acid (id int) tblproperties ('transactional' = 'true');
create external table outside (id int) stored as orc location '${tmp}/outside' tblproperties ('transactional' = 'true');
create table odd (id int) stored as orc tblproperties ('transactional' = 'true', 'transactional_properties' = 'some');

-- After a change of type, an update goes through only if the other rows lose nothing.
create table retyped (id int, n string) stored as orc;
insert into retyped values (1, '10'), (2, 'ten');
set hive.metastore.disallow.incompatible.col.type.changes=false;
alter table retyped change n n int;
update retyped set n = 11 where id = 1;
update retyped set n = 20 where id = 2;
select * from retyped;
show compactions;
show transactions;
