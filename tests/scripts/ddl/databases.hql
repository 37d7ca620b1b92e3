create database shop comment 'Orders' with dbproperties ('team' = 'sales');
create database shop;
create schema if not exists shop;
create database archive location '${tmp}/archive';
create database `no way`;
show databases;
show databases like 's*|a*';

alter database shop set dbproperties ('tier' = 'gold');
alter database shop set owner role buyers;
describe database extended shop;
show create database shop;

use shopp;
use shop;
create table items (name string);
show tables;
show tables in default;
use default;
show tables in shop 'it*';

drop database shop;
drop database default;
drop database nowhere;
drop database if exists nowhere;

-- The files of an external table outlive their database.
create external table shop.kept (name string);
insert into shop.kept values ('still here');
insert into shop.items values ('gone');
drop database shop cascade;
show databases;
create database shop;
create external table shop.kept (name string);
create table shop.items (name string);
select * from shop.kept;
select count(*) from shop.items;
