#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "actors/messages/privileges.hpp"
#include "core/type.hpp"
#include "serde/storage_format.hpp"

namespace hq {

/// The partition value that stands for NULL and for the empty string.
constexpr std::string_view default_partition_name = "__HIVE_DEFAULT_PARTITION__";

struct TableColumn {
  std::string name;
  Type type;
  std::string comment;
};

struct SortColumn {
  std::string name;
  bool ascending = true;
};

struct Bucketing {
  /// 0 when the table has no buckets.
  int count = 0;
  std::vector<std::string> columns;
  std::vector<SortColumn> sorted_by;
};

/// Recorded only: skewed values get no folders of their own.
struct Skew {
  std::vector<std::string> columns;
  std::vector<std::vector<std::string>> values;
  bool stored_as_directories = false;
};

/// Where and how a table or a partition keeps its rows.
struct StorageDescriptor {
  /// An absolute path; empty for a view.
  std::string location;
  std::vector<TableColumn> columns;
  StorageFormat format;
  Bucketing bucketing;
  Skew skew;
};

enum class ConstraintKind : uint8_t { primary_key, foreign_key, unique, not_null, default_value, check };

struct Constraint {
  ConstraintKind kind = ConstraintKind::not_null;
  std::string name;
  std::vector<std::string> columns;
  /// The text of a default or a check.
  std::string expression;
  /// `database.table`, for a foreign key.
  std::string parent_table;
  std::vector<std::string> parent_columns;
  bool enabled = true;
  bool validated = false;
  bool relied_on = false;
};

enum class TableKind : uint8_t { managed, external, view };

struct Table {
  std::string database;
  std::string name;
  TableKind kind = TableKind::managed;
  bool temporary = false;
  StorageDescriptor storage;
  std::vector<TableColumn> partition_keys;
  /// TBLPROPERTIES, the table's `comment` among them.
  Properties properties;
  std::vector<Constraint> constraints;
  /// A view's query as written, and the database that its unqualified names refer to.
  std::string view_text;
  std::string view_database;
  std::string owner;
  /// Seconds since 1970.
  int64_t created = 0;
  bool owner_is_role = false;
  Grants grants;
  /// The user on whose privileges a view's query runs; empty if an administrator wrote it.
  std::string view_author;

  std::string qualified_name() const { return database + "." + name; }
};

struct Partition {
  /// One a partition key, not escaped.
  std::vector<std::string> values;
  StorageDescriptor storage;
  Properties properties;
  int64_t created = 0;
};

using TablePtr = std::shared_ptr<const Table>;
using PartitionPtr = std::shared_ptr<const Partition>;

}  // namespace hq
