#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/error.hpp"
#include "core/type.hpp"
#include "parser/ast/expression.hpp"
#include "parser/ast/name.hpp"

// Clauses about columns, partitions and file layout, which queries and DDL share.
namespace hq::ast {

struct ColumnDefinition {
  Name name;
  Type type;
  std::optional<std::string> comment;
};
using ColumnDefinitions = std::vector<ColumnDefinition>;

/// `column = value`, or `column` alone.
struct PartitionValue {
  Name column;
  /// Null for a dynamic partition. Else a `Literal`, whose text here includes a number's minus sign, or
  /// a call of current_date or current_timestamp.
  ExpressionPtr value;
  /// Only DROP PARTITION allows others: "<>", "<", "<=", ">", ">=".
  std::string comparison = "=";
};
/// Empty where there is no PARTITION clause.
using PartitionSpec = std::vector<PartitionValue>;

/// ROW FORMAT DELIMITED. The texts have their escapes resolved and are otherwise as written.
struct DelimitedFormat {
  std::optional<std::string> fields;
  std::optional<std::string> escape;
  std::optional<std::string> collection_items;
  std::optional<std::string> map_keys;
  std::optional<std::string> lines;
  std::optional<std::string> null_text;
};

/// ROW FORMAT SERDE 'class' [WITH SERDEPROPERTIES (...)].
struct SerDeFormat {
  std::string class_name;
  Properties properties;
};

struct RowFormat {
  std::variant<DelimitedFormat, SerDeFormat> node;
  SourceRange range;
};

/// STORED AS name, STORED AS INPUTFORMAT ... OUTPUTFORMAT ..., or STORED BY. The other forms' members are
/// empty.
struct FileFormat {
  /// In lower case: "textfile", "orc".
  std::string name;
  std::string input_format;
  std::string output_format;
  /// Only ALTER ... SET FILEFORMAT INPUTFORMAT names one.
  std::string serde;
  std::string storage_handler;
  Properties handler_properties;
  SourceRange range;
};

}  // namespace hq::ast
