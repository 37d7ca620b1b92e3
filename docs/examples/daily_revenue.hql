-- A small warehouse job: load two text files, write a partitioned summary, and report from it.
-- Run it from the top of the repository:
--   build/hqsh --warehouse build/example -f docs/examples/daily_revenue.hql

CREATE DATABASE IF NOT EXISTS shop;
USE shop;

CREATE TABLE IF NOT EXISTS orders (
  id INT, day STRING, customer_id INT, product STRING, quantity INT, price DECIMAL(8, 2))
ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
TBLPROPERTIES ('skip.header.line.count' = '1');

CREATE TABLE IF NOT EXISTS customers (id INT, city STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t';

LOAD DATA LOCAL INPATH 'docs/examples/orders.csv' OVERWRITE INTO TABLE orders;
LOAD DATA LOCAL INPATH 'docs/examples/customers.tsv' OVERWRITE INTO TABLE customers;

CREATE TABLE IF NOT EXISTS daily_revenue (city STRING, orders BIGINT, revenue DECIMAL(12, 2))
PARTITIONED BY (day STRING);

SET hive.exec.dynamic.partition.mode=nonstrict;

INSERT OVERWRITE TABLE daily_revenue PARTITION (day)
SELECT nvl(c.city, 'unknown'), count(*), sum(o.quantity * o.price), o.day
FROM orders o
LEFT JOIN customers c ON c.id = o.customer_id
GROUP BY o.day, nvl(c.city, 'unknown');

SET hive.cli.print.header=true;

SELECT day, city, orders, revenue, rank() OVER (PARTITION BY day ORDER BY revenue DESC) AS place
FROM daily_revenue
ORDER BY day, place;
