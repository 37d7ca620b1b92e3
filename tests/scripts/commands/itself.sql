source itself.sql;
