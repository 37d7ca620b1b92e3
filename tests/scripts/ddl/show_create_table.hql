create table `order` (
  id int constraint has_id not null comment 'it\'s the key; really',
  `from` struct<`select`:int, m:map<string, decimal(9,2)>>,
  size int constraint usual default 3,
  constraint small check (size < 10))
comment 'Größe'
partitioned by (day date comment 'local')
clustered by (id) sorted by (size desc) into 4 buckets
skewed by (size) on (1, 2)
row format delimited fields terminated by '\001' collection items terminated by '\t' null defined as ''
location '${tmp}/order'
tblproperties ('transient_lastDdlTime' = '1');
show create table `order`;

-- What it printed makes the same table again.
drop table `order`;
CREATE TABLE `order`(
  `id` int CONSTRAINT `has_id` NOT NULL ENABLE NOVALIDATE NORELY COMMENT 'it\'s the key; really', 
  `from` struct<`select`:int,`m`:map<string,decimal(9,2)>>, 
  `size` int CONSTRAINT `usual` DEFAULT 3 ENABLE NOVALIDATE NORELY, 
  CONSTRAINT `small` CHECK (size < 10) ENABLE NOVALIDATE NORELY)
COMMENT 'Größe'
PARTITIONED BY (
  `day` date COMMENT 'local')
CLUSTERED BY (
  `id`)
SORTED BY (
  `size` DESC)
INTO 4 BUCKETS
SKEWED BY (`size`)
  ON ('1', '2')
ROW FORMAT SERDE 
  'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe' 
WITH SERDEPROPERTIES (
  'collection.delim'='\t', 
  'field.delim'='\u0001', 
  'serialization.format'='\u0001', 
  'serialization.null.format'='')
STORED AS INPUTFORMAT 
  'org.apache.hadoop.mapred.TextInputFormat' 
OUTPUTFORMAT 
  'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat'
LOCATION
  'file:${tmp}/order'
TBLPROPERTIES (
  'bucketing_version'='2', 
  'transient_lastDdlTime'='1');
show create table `order`;
