#pragma once

#include <string_view>

// The statements that are tried with faults. `${root}` is the folder above the warehouse, in which `in/` and
// `far/in/` each hold the files `a` and `b`.
namespace hq {

/// Makes the warehouse that each of them starts from.
constexpr std::string_view starting_statements[] = {
    "set hive.exec.dynamic.partition.mode=nonstrict",
    "create table untouched (n int)",
    "create table plain (n int, s string)",
    "insert into plain values (1, 'one'), (2, 'two')",
    "insert into plain values (3, 'three')",
    "create table days (n int) partitioned by (year int, day int)",
    "insert into days partition (year, day) values (1, 2023, 1), (2, 2024, 1), (3, 2024, 2)",
    "create table spare like days",
    "create table buckets (n int) clustered by (n) into 2 buckets",
    "insert into buckets values (1), (2)",
    "create table distant (n int) location '${root}/far/distant'",
    "insert into distant values (1)",
    "create external table outside (n int) partitioned by (day int) location '${root}/outside'",
    "insert overwrite directory '${root}/outside/day=1' select 1",
    "insert overwrite directory '${root}/out' select 'old'",
    "create database shop",
    "create table shop.items as select 1 as n",
    "create materialized view totals stored as textfile as select sum(n) as total from buckets",
    "insert into buckets values (3)",
    "export table days partition (year=2023) to '${root}/exported'",
    "backup catalog to '${root}/backup'",
    "create view newer as select 1",
};

struct Write {
  std::string_view name;
  std::string_view statement;
  /// Of one with hundreds of steps, only every so many are tried unless `--every-step` is given.
  int stride = 1;
};

constexpr Write writes[] = {
    {"append", "insert into plain select n + 10, s from plain"},
    {"overwrite", "insert overwrite table plain select n + 10, s from plain"},
    {"overwrite_with_nothing", "insert overwrite table plain select * from plain where n > 5"},
    {"overwrite_buckets", "insert overwrite table buckets values (4)"},
    {"overwrite_distant", "insert overwrite table distant values (2)"},
    {"dynamic_partitions",
     "insert overwrite table days partition (year, day) values (7, 2024, 2), (8, 2024, 3), (9, 2025, 1)"},
    {"many_partitions",
     "insert overwrite table days partition (year=2024, day) "
     "select pos, pos from (select posexplode(split(space(69), ' '))) numbers",
     29},
    {"several_tables",
     "from plain insert overwrite table distant select n insert into days partition (year=2024, day) select "
     "n, 2"},
    {"directory", "insert overwrite directory '${root}/out' select * from plain"},
    {"new_directory", "insert overwrite local directory '${root}/made/below' select * from plain"},
    {"create_as", "create table made as select * from plain"},
    {"create_as_nothing", "create table made as select * from plain where n > 5"},
    {"load_copies", "load data local inpath '${root}/in' into table plain"},
    {"load_moves", "load data inpath '${root}/in' overwrite into table plain"},
    {"load_distant", "load data inpath '${root}/far/in' into table days partition (year=2025, day=1)"},
    {"update", "update plain set s = 'changed' where n > 1"},
    {"delete", "delete from days where n <> 2"},
    {"merge",
     "merge into plain using (select explode(array(1, 3, 4)) as n) new on plain.n = new.n "
     "when matched and new.n = 1 then update set s = 'changed' when matched then delete "
     "when not matched then insert values (new.n, 'new')"},
    {"rebuild", "alter materialized view totals rebuild"},
    {"create", "create table made (n int)"},
    {"drop", "drop table days"},
    {"drop_purge", "drop table days purge"},
    {"drop_distant", "drop table distant"},
    {"drop_external", "drop table outside"},
    {"drop_partitions", "alter table days drop partition (year=2024)"},
    {"drop_database", "drop database shop cascade"},
    {"rename", "alter table days rename to shop.days"},
    {"rename_partition",
     "alter table days partition (year=2023, day=1) rename to partition (year=2022, day=1)"},
    {"truncate", "truncate table days"},
    {"exchange", "alter table spare exchange partition (year=2024) with table days"},
    {"add_partitions", "alter table days add partition (year=2026, day=1) partition (year=2026, day=2)"},
    {"alter", "alter table days add columns (s string) cascade"},
    {"concatenate", "alter table plain concatenate"},
    {"repair", "msck repair table outside"},
    {"export", "export table plain to '${root}/made'"},
    {"import", "import table made from '${root}/exported'"},
    {"restore", "restore catalog from '${root}/backup'"},
};

}  // namespace hq
