-- variants: default
create table visits (n int) partitioned by (day int);
insert into visits partition (day = 1) values (10);
insert into visits partition (day = 2) values (20);
insert into visits partition (day = 3) values (30);

-- The scan is left with two partitions and no filter.
explain logical select n from visits where day % 2 = 1;

-- The keys alone rule out one partition, and the filter stays for the others.
explain logical select n from visits where (day = 1 and n = 0) or (day = 2 and n = 20);
