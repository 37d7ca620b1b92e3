#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "parser/ast/ddl.hpp"

namespace hq::ast {

/// The things that ALTER can do.
namespace alter {

struct Rename {
  TableName name;
};

/// SET TBLPROPERTIES or SET DBPROPERTIES.
struct SetProperties {
  Properties properties;
};

struct UnsetProperties {
  std::vector<std::string> keys;
  bool if_exists = false;
};

struct SetOwner {
  /// "user", "role" or "group".
  std::string kind;
  /// In its written case.
  std::string name;
};

struct SetLocation {
  std::string location;
};

/// SET SERDE, or SET SERDEPROPERTIES, which has no class.
struct SetSerDe {
  std::optional<std::string> class_name;
  Properties properties;
};

struct SetFileFormat {
  FileFormat format;
};

/// ADD COLUMNS or REPLACE COLUMNS.
struct AddColumns {
  ColumnDefinitions columns;
  Constraints constraints;
  bool replace = false;
  bool cascade = false;
};

struct ChangeColumn {
  Name old_name;
  ColumnDefinition column;
  Constraints constraints;
  bool first = false;
  Name after;
  bool cascade = false;
};

/// UPDATE COLUMNS: takes them from the SerDe again.
struct UpdateColumns {
  bool cascade = false;
};

/// PARTITION COLUMN (name type).
struct ChangePartitionColumn {
  ColumnDefinition column;
};

struct NewPartition {
  PartitionSpec spec;
  std::optional<std::string> location;
};

struct AddPartitions {
  std::vector<NewPartition> partitions;
  bool if_not_exists = false;
};

struct DropPartitions {
  std::vector<PartitionSpec> partitions;
  bool if_exists = false;
  bool purge = false;
};

struct RenamePartition {
  PartitionSpec spec;
};

/// Moves the partition from `source` into the altered table.
struct ExchangePartition {
  PartitionSpec spec;
  TableName source;
};

/// CLUSTERED BY, or NOT CLUSTERED.
struct SetBuckets {
  std::optional<Buckets> buckets;
};

/// INTO n BUCKETS.
struct SetBucketCount {
  int64_t count = 0;
};

struct NotSorted {};

/// SKEWED BY, or NOT SKEWED.
struct SetSkew {
  std::optional<Skew> skew;
};

struct NotStoredAsDirectories {};

struct SkewedLocation {
  std::vector<std::string> key;
  std::string location;
};

struct SetSkewedLocations {
  std::vector<SkewedLocation> locations;
};

struct AddConstraint {
  Constraint constraint;
};

struct DropConstraint {
  Name name;
};

/// UPDATE STATISTICS [FOR COLUMN name] SET (...).
struct UpdateStatistics {
  Name column;
  Properties properties;
};

struct Touch {};

/// ARCHIVE or UNARCHIVE.
struct Archive {
  bool undo = false;
};

struct Concatenate {};

struct Compact {
  std::string kind;
  bool wait = false;
  Properties properties;
};

/// ALTER VIEW ... AS.
struct SetQuery {
  QueryPtr query;
};

/// ENABLE or DISABLE REWRITE.
struct SetRewrite {
  bool enabled = true;
};

struct Rebuild {};

}  // namespace alter

using AlterAction = std::variant<
    alter::Rename, alter::SetProperties, alter::UnsetProperties, alter::SetOwner, alter::SetLocation,
    alter::SetSerDe, alter::SetFileFormat, alter::AddColumns, alter::ChangeColumn, alter::UpdateColumns,
    alter::ChangePartitionColumn, alter::AddPartitions, alter::DropPartitions, alter::RenamePartition,
    alter::ExchangePartition, alter::SetBuckets, alter::SetBucketCount, alter::NotSorted, alter::SetSkew,
    alter::NotStoredAsDirectories, alter::SetSkewedLocations, alter::AddConstraint, alter::DropConstraint,
    alter::UpdateStatistics, alter::Touch, alter::Archive, alter::Concatenate, alter::Compact,
    alter::SetQuery, alter::SetRewrite, alter::Rebuild>;

/// ALTER TABLE, VIEW or MATERIALIZED VIEW. The grammar pairs an action only with a kind that allows it.
struct AlterTable {
  TableKind kind = TableKind::table;
  TableName name;
  /// The partition acted on: written before the action, or after TOUCH, ARCHIVE and UNARCHIVE. Only an
  /// action that can apply to a partition has one.
  PartitionSpec partition;
  AlterAction action;
};

struct AlterDatabase {
  Name name;
  std::variant<alter::SetProperties, alter::SetOwner, alter::SetLocation> action;
};

}  // namespace hq::ast
