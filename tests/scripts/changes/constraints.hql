create table part (id int not null, size int default 7 check (size < id * 10), name string default 'new');
insert into part values (1, 1, 'a'), (2, 15, 'b');

update part set size = default, name = default where id = 1;
update part set id = default;
-- A check sees the columns that are not set too.
update part set id = 1 where id = 2;
update part set size = 15;
select * from part;

merge into part using (select 2 k union all select 3) s on id = k
when matched then update set name = default
when not matched then insert values (k, default, null);
merge into part using (select 4 k) s on id = k when not matched then insert (id) values (k);
select * from part order by id;

-- A broken constraint in one clause undoes the other. Deleted rows meet none.
merge into part using (select 2 k union all select null) s on id = k
when matched then delete
when not matched then insert (id) values (k);
merge into part using (select 1 k union all select 2) s on id = k
when matched and k = 1 then delete
when matched then update set id = if(k = 1, null, 20);
select * from part order by id;
