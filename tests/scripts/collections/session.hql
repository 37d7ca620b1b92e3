create database shop;
select current_database();
use shop;
select current_database(), current_user() = logged_in_user(), length(current_user()) > 0, size(current_groups()) > 0;
select version();
select current_database(1);
