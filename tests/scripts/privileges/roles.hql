-- variants: default
create table t as select 1 n;
create role Readers;
create role staff;
create role readers;
create role none;
drop role public;
show roles;
grant select on t to role readers;
grant readers to role staff;
grant role staff to user alice with admin option;
grant staff to role readers;
grant staff to role staff;
grant public to user alice;

set hq.run.as=alice;
show current roles;
select * from t;
create role mine;
drop role staff;
show roles;
show role grant user bob;
show grant user bob;
show principals readers;

-- SET ROLE keeps one role, and those that it has.
set role none;
show current roles;
select * from t;
set role readers;
show current roles;
select * from t;
grant staff to user bob;
set role admin;
set role all;
grant staff to user bob;
grant readers to user carol;

set hq.run.as=bob;
select * from t;
grant staff to user carol;
set hq.run.as=;
revoke admin option for staff from user alice;
set hq.run.as=alice;
revoke staff from user bob;
set hq.run.as=;
revoke staff from user bob;
revoke staff from user bob;
set hq.run.as=bob;
select * from t;

-- A role's members own what it owns.
set hq.run.as=alice;
create table ours (n int);
alter table ours set owner role staff;
alter table ours add columns (m int);

-- A new role of the same name inherits nothing.
set hq.run.as=;
drop role readers;
drop role staff;
create role readers;
create role staff;
grant readers, staff to user alice;
set hq.run.as=alice;
select * from t;
select * from ours;

set hq.run.as=;
grant select on t to role public;
grant admin to user carol;
set hq.run.as=bob;
select * from t;
set hq.run.as=carol;
select count(*) from ours;
set role public;
select count(*) from ours;
set role admin;
revoke admin from user carol;
show current roles;
