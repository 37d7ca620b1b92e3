create table account (id int, owner string, balance int);
insert into account values (1, 'ann', 10), (2, 'bob', 20), (3, 'cy', 30), (null, 'nobody', 0);
create table feed (id int, owner string, amount int, closed boolean);
insert into feed values (1, 'ann', 5, false), (2, 'bob', 0, true), (4, 'di', 7, false), (5, 'ed', -1, false);

merge into account a using feed f on a.id = f.id
when matched and f.closed then delete
when matched then update set balance = a.balance + f.amount
when not matched and amount > 0 then insert values (id, owner, amount);
select * from account order by id;

-- Each clause alone; a column list; a query as the source.
merge into account using (select 3 k) s on id = k when matched then delete;
merge into account using (select 4 k) s on id = k when matched then update set owner = 'dee';
merge into account as a using feed on a.id = feed.id when not matched then insert (owner, id) values (feed.owner, feed.id);
select * from account order by id;

-- The table as its own source, with subqueries in the clauses.
merge into account a using account b on a.id = b.id + 1
when matched and b.id in (select id from feed where amount = 5) then update set balance = (select max(amount) from feed)
when not matched and b.id = 5 then insert values (b.id + 1, a.owner, b.balance);
select * from account order by id;

-- As in Hive, a NULL in the first condition keeps the row from the second clause too.
merge into account a using (select 1 id, cast(null as boolean) closed) f on a.id = f.id
when matched and closed then delete
when matched then update set balance = -1;
select balance from account where id = 1;

-- Two matches of one row fail, even where no clause applies, and nothing changes.
insert into feed values (1, 'ann', 5, false), (8, 'fay', 1, false), (8, 'fay', 1, false);
merge into account a using feed f on a.id = f.id
when matched and false then delete
when not matched then insert values (f.id, f.owner, 0);
select count(*) from account;
merge into account a using feed f on a.id = f.id when not matched then insert values (f.id, f.owner, 0);
select count(*) from account where id = 8;

set hive.merge.cardinality.check=false;
merge into account a using feed f on a.id = f.id and a.id = 1 when matched then update set balance = balance + amount;
select * from account where id = 1;
set hive.merge.cardinality.check=true;

-- Values are computed only for the rows of their clause.
merge into account a using (select 1 id union all select 2) f on a.id = f.id
when matched and f.id = 2 then delete
when matched then update set owner = if(assert_true(f.id = 1) is null, 'safe', '');
select * from account where id < 3;
