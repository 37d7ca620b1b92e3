create table people (id int, name string, price decimal(6,2), n int, tags array<string>, counts map<string,int>,
                     home struct<city:string,zip:int>)
row format delimited fields terminated by '\t' collection items terminated by ',' map keys terminated by ':';
load data local inpath 'people.tsv' into table people;
