create external table t (id int, place struct<city:string, zip:array<int>>, m map<string, date>);
describe t id;
describe t place;
describe t place.zip.$elem$;
describe t m.$value$;
describe t place.cty;
show columns in t like 'p*|i*';
show conf 'hive.fileformat.check';
show functions like 'concat*';
describe function no_such_function;

create table noted (a int comment 'one\ntwo', b int);
describe noted;
