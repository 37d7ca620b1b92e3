#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "parser/ast/storage.hpp"

// SHOW and DESCRIBE.
namespace hq::ast {

struct Show {
  enum class Kind : uint8_t {
    databases,           // [pattern]
    tables,              // [database] [pattern]
    views,               // [database] [pattern]
    materialized_views,  // [database] [pattern]
    table_extended,      // [database] pattern [partition]
    columns,             // table [pattern]; a database named apart is moved into `table`
    partitions,          // table [partition]
    table_properties,    // table [key]
    create_table,        // table
    create_database,     // database
    functions,           // [pattern]
    locks,               // [database or table] [partition] [extended]
    compactions,
    transactions,
    conf,  // key
  };
  Kind kind = Kind::databases;
  Name database;
  TableName table;
  PartitionSpec partition;
  std::optional<std::string> pattern;
  /// Whether LIKE stood before the pattern. Without it, SHOW FUNCTIONS takes a regular expression.
  bool like = false;
  std::optional<std::string> key;
  bool extended = false;
};

struct DescribeTable {
  enum class Detail : uint8_t { plain, extended, formatted };
  Detail detail = Detail::plain;
  TableName table;
  PartitionSpec partition;
  /// A column and a path into it, which may hold "$elem$", "$key$" and "$value$".
  Names column;
};

struct DescribeDatabase {
  Name name;
  bool extended = false;
};

struct DescribeFunction {
  /// A name, `db.name` or an operator.
  Name name;
  bool extended = false;
};

}  // namespace hq::ast
