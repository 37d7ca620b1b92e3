#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "parser/ast/query.hpp"

// CREATE, DROP and their kin. ALTER is in alter.hpp; SHOW and DESCRIBE are in inspection.hpp.
namespace hq::ast {

struct CreateDatabase {
  Name name;
  bool if_not_exists = false;
  std::optional<std::string> comment;
  std::optional<std::string> location;
  Properties properties;
};

struct DropDatabase {
  Name name;
  bool if_exists = false;
  bool cascade = false;
};

struct UseDatabase {
  Name name;
};

/// One written on a column arrives like one written on the table, with that column in `columns`.
struct Constraint {
  enum class Kind : uint8_t { primary_key, unique, foreign_key, not_null, default_value, check };
  Kind kind = Kind::primary_key;
  Name name;
  Names columns;
  /// Of a default or a check.
  ExpressionPtr expression;
  TableName referenced_table;
  Names referenced_columns;
  /// ENABLE or ENFORCED against DISABLE or NOT ENFORCED, and so on; unset where nothing was said.
  std::optional<bool> enable;
  std::optional<bool> validate;
  std::optional<bool> rely;
  SourceRange range;
};
using Constraints = std::vector<Constraint>;

struct SortColumn {
  Name name;
  bool descending = false;
  bool nulls_first = true;
};

struct Buckets {
  Names columns;
  std::vector<SortColumn> sorted_by;
  int64_t count = 0;
};

struct Skew {
  Names columns;
  /// One list a skewed key, of the constants' texts.
  std::vector<std::vector<std::string>> values;
  bool stored_as_directories = false;
};

/// Also CREATE TABLE ... LIKE and ... AS. The analyzer refuses clauses that do not go together.
/// `LIKE FILE PARQUET 'path'`.
struct ModelFile {
  FileFormat format;
  std::string path;
};

struct CreateTable {
  TableName name;
  bool temporary = false;
  bool external = false;
  bool transactional = false;
  bool if_not_exists = false;
  std::optional<TableName> like;
  std::optional<ModelFile> like_file;
  ColumnDefinitions columns;
  Constraints constraints;
  std::optional<std::string> comment;
  ColumnDefinitions partitioned_by;
  std::optional<Buckets> buckets;
  std::optional<Skew> skew;
  std::optional<RowFormat> row_format;
  std::optional<FileFormat> file_format;
  std::optional<std::string> location;
  Properties properties;
  QueryPtr query;
};

/// What a statement says it works on: TABLE, VIEW or MATERIALIZED VIEW.
enum class TableKind : uint8_t { table, view, materialized_view };

struct DropTable {
  TableKind kind = TableKind::table;
  TableName name;
  bool if_exists = false;
  bool purge = false;
};

struct ViewColumn {
  Name name;
  std::optional<std::string> comment;
};

struct CreateView {
  TableName name;
  bool or_replace = false;
  bool if_not_exists = false;
  std::vector<ViewColumn> columns;
  std::optional<std::string> comment;
  Names partitioned_on;
  Properties properties;
  QueryPtr query;
};

struct CreateMaterializedView {
  TableName name;
  bool if_not_exists = false;
  bool rewrite = true;
  std::optional<std::string> comment;
  Names partitioned_on;
  std::optional<RowFormat> row_format;
  std::optional<FileFormat> file_format;
  std::optional<std::string> location;
  Properties properties;
  QueryPtr query;
};

struct FunctionResource {
  /// "jar", "file" or "archive".
  std::string kind;
  std::string path;
};

struct CreateFunction {
  TableName name;
  bool temporary = false;
  std::string class_name;
  std::vector<FunctionResource> resources;
};

struct DropFunction {
  TableName name;
  bool temporary = false;
  bool if_exists = false;
};

struct ReloadFunctions {};

struct CreateMacro {
  Name name;
  ColumnDefinitions parameters;
  ExpressionPtr body;
};

struct DropMacro {
  Name name;
  bool if_exists = false;
};

/// MSCK [REPAIR] [TABLE name [PARTITION (...)] [ADD|DROP|SYNC PARTITIONS]].
struct Msck {
  bool repair = false;
  std::optional<TableName> table;
  PartitionSpec partition;
  bool add = true;
  bool drop = false;
};

struct Analyze {
  TableName table;
  PartitionSpec partition;
  bool noscan = false;
  bool for_columns = false;
  /// Empty for all of them.
  Names columns;
};

/// LOCK or UNLOCK of a table, a partition, or a database, whose `name.name` is then empty.
struct Lock {
  enum class Mode : uint8_t { shared, exclusive, unlock };
  Mode mode = Mode::shared;
  TableName name;
  PartitionSpec partition;
};

/// BACKUP CATALOG TO, RESTORE CATALOG FROM and CHECK CATALOG.
struct CatalogMaintenance {
  enum class Kind : uint8_t { backup, restore, check };
  Kind kind = Kind::check;
  std::string path;
};

}  // namespace hq::ast
