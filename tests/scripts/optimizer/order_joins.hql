-- variants: default
create table numbers as select pos n from (select posexplode(split(space(2999), ' '))) x;
create table sales as select n % 100 item, n % 30 shop from numbers;
create table items as select n id, n % 50 brand from numbers where n < 100;
create table shops as select n id from numbers where n < 30;

-- There is no cross product, the join that drops most rows comes first, and the small sides are built.
explain logical select count(*) from shops, items, sales where shop = shops.id and item = items.id and brand = 7;

-- A semi join moves below a join that drops nothing.
explain logical
select count(*) from sales join shops on shop = shops.id where item in (select id from items where brand = 7);
