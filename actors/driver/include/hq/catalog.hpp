#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "hq/session.hpp"
#include "hq/type.hpp"

// The definitions of databases, tables and partitions as values, for programs that would else have to write
// DDL and parse DESCRIBE. A later release may add members at the end of each struct.
namespace hq {

struct DatabaseDefinition {
  std::string name = {};
  std::string comment = {};
  /// Like every location: an absolute path, or a URI for a store that is not local. In a definition that is
  /// handed in, it may also be a `file:` URI, or empty for the usual place.
  std::string location = {};
  /// In a definition that is handed in, empty stands for the session's user, or for the present owner.
  std::string owner = {};
  bool owner_is_role = false;
  NamedValues properties = {};
};

struct ColumnDefinition {
  std::string name = {};
  Type type = {};
  std::string comment = {};
};

/// Where and how a table or a partition keeps its rows.
struct StorageDefinition {
  struct SortKey {
    std::string column = {};
    bool ascending = true;
  };

  std::string location = {};
  std::vector<ColumnDefinition> columns = {};
  /// The names of Hive's Java classes.
  std::string serde = {};
  std::string input_format = {};
  std::string output_format = {};
  NamedValues serde_properties = {};
  /// 0 for none.
  int buckets = 0;
  std::vector<std::string> bucket_columns = {};
  std::vector<SortKey> sorted_by = {};
  std::vector<std::string> skewed_columns = {};
  std::vector<std::vector<std::string>> skewed_values = {};
  bool stored_as_directories = false;
};

struct ConstraintDefinition {
  enum class Kind : uint8_t { primary_key, foreign_key, unique, not_null, default_value, check };

  Kind kind = Kind::not_null;
  std::string name = {};
  std::vector<std::string> columns = {};
  /// The text of a default or a check.
  std::string expression = {};
  /// `database.table`, for a foreign key.
  std::string parent_table = {};
  std::vector<std::string> parent_columns = {};
  bool enabled = false;
  bool validated = false;
  bool relied_on = false;
};

struct TableDefinition {
  enum class Kind : uint8_t { managed, external, view, materialized_view };

  std::string database = {};
  std::string name = {};
  Kind kind = Kind::managed;
  /// Such a table can only be read here.
  bool temporary = false;
  StorageDefinition storage = {};
  std::vector<ColumnDefinition> partition_keys = {};
  /// TBLPROPERTIES, the table's `comment` among them.
  NamedValues properties = {};
  std::vector<ConstraintDefinition> constraints = {};
  /// A view's query, and the database that its unqualified names refer to: if empty, the view's own.
  std::string view_text = {};
  std::string view_database = {};
  /// As a database's.
  std::string owner = {};
  bool owner_is_role = false;
  /// Seconds since 1970; 0 is now.
  int64_t created = 0;
};

struct PartitionDefinition {
  /// One for each partition key, not escaped.
  std::vector<std::string> values = {};
  /// `day=1/city=a%2Fb`. It follows from the values, and is ignored in a definition that is handed in.
  std::string name = {};
  /// If one is handed in without columns and a SerDe, it has the table's.
  StorageDefinition storage = {};
  NamedValues properties = {};
  int64_t created = 0;
};

/// What a drop does to the files of a managed table or partition. An external one keeps them.
enum class DroppedFiles : uint8_t { keep, trash, purge };

/// The catalog as a session sees it. Thread-safe; each call blocks. Names match in any letter case, and lists
/// are sorted by name.
///
/// In a remote session, a table's definition and partitions need SELECT, and changes need an administrator.
/// A change is made whole or not at all, and waits for locks as a statement does. It checks names and
/// locations, but neither formats nor the text of views: those fail when they are used.
///
/// An error's number is Hive's: 10072, 10001 or 10006 for a database, table or partition that is missing, and
/// 10242, 10073 or 10118 for one that exists already.
class CatalogClient {
 public:
  explicit CatalogClient(Session session) : session_(std::move(session)) {}

  std::vector<std::string> database_names() const;
  std::optional<DatabaseDefinition> find_database(std::string_view name) const;
  /// Of tables and views; none if there is no such database.
  std::vector<std::string> table_names(std::string_view database) const;
  std::optional<TableDefinition> find_table(std::string_view database, std::string_view name) const;
  std::vector<PartitionDefinition> partitions(std::string_view database, std::string_view table) const;
  std::optional<PartitionDefinition> find_partition(std::string_view database, std::string_view table,
                                                    const std::vector<std::string>& values) const;

  void create_database(const DatabaseDefinition& database) const;
  void alter_database(const DatabaseDefinition& database) const;
  /// Throws if it has tables, unless `cascade`.
  void drop_database(std::string_view name, bool cascade, DroppedFiles files) const;

  /// Makes the table's folder.
  void create_table(const TableDefinition& table) const;
  /// Records a table whose files are there already, and touches none of them.
  void register_table(const TableDefinition& table, const std::vector<PartitionDefinition>& partitions) const;
  /// Keeps the grants, the constraints and the names of the partition keys. With `cascade`, the partitions
  /// take the new columns. Another name renames it, as a second change.
  void alter_table(std::string_view database, std::string_view name, const TableDefinition& table,
                   bool cascade = false) const;
  void drop_table(std::string_view database, std::string_view name, DroppedFiles files) const;

  /// Makes their folders, and gives those that were added.
  std::vector<PartitionDefinition> add_partitions(std::string_view database, std::string_view table,
                                                  const std::vector<PartitionDefinition>& partitions,
                                                  bool if_not_exists = false) const;
  void alter_partitions(std::string_view database, std::string_view table,
                        const std::vector<PartitionDefinition>& partitions) const;
  void rename_partition(std::string_view database, std::string_view table,
                        const std::vector<std::string>& from, const std::vector<std::string>& to) const;
  /// Each by its values.
  void drop_partitions(std::string_view database, std::string_view table,
                       const std::vector<std::vector<std::string>>& partitions, DroppedFiles files) const;

 private:
  Session session_;
};

/// The type that `Type::name` writes so. Throws a parse error for anything else.
Type type_named(std::string_view name);

}  // namespace hq
