-- Copies the summary of daily_revenue.hql to Parquet and to ORC, and reads both back.

USE shop;

DROP TABLE IF EXISTS revenue_parquet;
CREATE TABLE revenue_parquet STORED AS PARQUET AS SELECT * FROM daily_revenue;

DROP TABLE IF EXISTS revenue_orc;
CREATE TABLE revenue_orc STORED AS ORC AS SELECT * FROM revenue_parquet;

SELECT day, sum(revenue) FROM revenue_orc GROUP BY day ORDER BY day;
