-- variants: default
source tables.sql;

explain logical select name from staff where team = 10 and pay > team * 4;
