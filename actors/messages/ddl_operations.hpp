#pragma once

#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "actors/messages/catalog.hpp"
#include "actors/messages/ddl_work.hpp"
#include "actors/messages/locks.hpp"
#include "actors/messages/user_function.hpp"

namespace hq {

using PartitionValues = std::vector<std::string>;
/// For each partition key, the value that is asked for, or nothing for any.
using PartitionPattern = std::vector<std::optional<std::string>>;

/// What analysis makes of each statement. The tables and partitions in it are as analysis found them: a task
/// that changes one checks under the write lock that it still is.
namespace ddl {

struct CreateDatabase {
  DatabasePtr database;
  bool if_not_exists = false;
};

struct AlterDatabase {
  DatabasePtr before;
  DatabasePtr after;
};

struct DropDatabase {
  std::string name;
  bool cascade = false;
};

struct UseDatabase {
  std::string name;
};

/// Of a view too.
struct CreateTable {
  TablePtr table;
  bool if_not_exists = false;
};

struct AlterTable {
  TablePtr before;
  TablePtr after;
  /// Whether every partition takes the new columns.
  bool cascade = false;
};

struct RenameTable {
  TablePtr table;
  std::string database;
  std::string name;
};

struct DropTable {
  TablePtr table;
  bool purge = false;
};

struct AddPartitions {
  TablePtr table;
  std::vector<PartitionPtr> partitions;
  bool if_not_exists = false;
};

struct AlterPartitions {
  TablePtr table;
  std::vector<PartitionPtr> before;
  std::vector<PartitionPtr> after;
};

struct DropPartitions {
  TablePtr table;
  std::vector<PartitionValues> partitions;
  bool purge = false;
};

struct RenamePartition {
  TablePtr table;
  PartitionValues from;
  PartitionValues to;
};

struct ExchangePartitions {
  TablePtr source;
  TablePtr target;
  std::vector<PartitionValues> partitions;
};

struct Truncate {
  TablePtr table;
  PartitionPattern partitions;
};

/// TRUNCATE ... COLUMNS, or without columns CONCATENATE.
struct RewriteFiles {
  TablePtr table;
  /// Null for a table without partition keys.
  PartitionPtr partition;
  std::vector<size_t> cleared_columns;
};

struct CheckPartitions {
  std::vector<TablePtr> tables;
  PartitionPattern partitions;
  bool repair = false;
  bool add = true;
  bool drop = false;
};

struct Load {
  TablePtr table;
  PartitionValues partition;
  /// A file, a folder or a glob, and the files that it names.
  std::string source;
  std::vector<std::string> files;
  bool keep_source = false;
  bool overwrite = false;
};

struct Export {
  TablePtr table;
  PartitionPattern partitions;
  std::string folder;
};

struct Import {
  TablePtr table;
  bool create_table = false;
  /// The table's folder in the export, if its files are to be copied.
  std::string data;
  /// Each with its folder in the export, likewise.
  std::vector<std::pair<PartitionPtr, std::string>> partitions;
};

struct Analyze {
  TablePtr table;
  PartitionPattern partitions;
  bool count_rows = true;
  /// Places among the table's columns.
  std::vector<size_t> columns;
};

struct CreateFunction {
  UserFunction function;
};

struct DropFunction {
  UserFunction function;
};

/// Drops the macro if `macro` is null.
struct SetMacro {
  std::string name;
  MacroPtr macro;
};

struct KeepLock {
  TableLock lock;
};

struct Unlock {
  TableLock lock;
};

struct ShowLocks {
  /// Those that overlap it.
  TableLock scope;
  bool extended = false;
};

struct BackupCatalog {
  std::string path;
};

struct RestoreCatalog {
  std::string path;
};

struct CheckCatalog {};

struct ShowDatabases {
  std::optional<std::string> pattern;
};

struct ShowTables {
  std::string database;
  std::optional<std::string> pattern;
  bool only_views = false;
  bool only_materialized_views = false;
};

struct ShowTableStatus {
  std::string database;
  std::string pattern;
  /// Only with the pattern of one table.
  PartitionPtr partition;
};

struct ShowColumns {
  TablePtr table;
  std::optional<std::string> pattern;
};

struct ShowPartitions {
  TablePtr table;
  PartitionPattern partitions;
};

struct ShowProperties {
  TablePtr table;
  std::optional<std::string> key;
};

struct ShowCreateTable {
  TablePtr table;
};

struct ShowCreateDatabase {
  DatabasePtr database;
};

struct ShowFunctions {
  std::optional<std::string> pattern;
  /// Else the pattern is a regular expression.
  bool like = false;
};

struct ShowSetting {
  std::string name;
};

enum class Detail : uint8_t { plain, extended, formatted };

struct DescribeTable {
  TablePtr table;
  PartitionPtr partition;
  Detail detail = Detail::plain;
};

struct DescribeColumn {
  TablePtr table;
  PartitionPtr partition;
  /// The column, or the part of it that was named.
  TableColumn column;
  bool with_statistics = false;
};

struct DescribeDatabase {
  DatabasePtr database;
  bool extended = false;
};

struct DescribeFunction {
  std::string name;
  bool extended = false;
};

struct CreateRole {
  std::string name;
};

struct DropRole {
  std::string name;
};

struct SetRole {
  /// Empty for all of the user's.
  std::string name;
};

/// The privileges of a table or, without one, of a database.
struct Secured {
  std::string database;
  std::string table;
};

/// GRANT or REVOKE of privileges, or without `object` of roles.
struct ChangeGrants {
  bool revoke = false;
  std::optional<Secured> object;
  /// Of privileges or of roles.
  std::vector<std::string> names;
  std::vector<Principal> principals;
  bool option = false;
};

struct ShowRoles {
  bool only_current = false;
};

/// SHOW ROLE GRANT.
struct ShowRolesOf {
  Principal principal;
};

struct ShowPrincipals {
  std::string role;
};

struct ShowGrants {
  std::optional<Principal> principal;
  std::optional<Secured> object;
};

using Operation =
    std::variant<CreateDatabase, AlterDatabase, DropDatabase, UseDatabase, CreateTable, AlterTable,
                 RenameTable, DropTable, AddPartitions, AlterPartitions, DropPartitions, RenamePartition,
                 ExchangePartitions, Truncate, RewriteFiles, CheckPartitions, Load, Export, Import, Analyze,
                 SetMacro, CreateFunction, DropFunction, KeepLock, Unlock, ShowLocks, BackupCatalog,
                 RestoreCatalog, CheckCatalog, ShowDatabases, ShowTables, ShowTableStatus, ShowColumns,
                 ShowPartitions, ShowProperties, ShowCreateTable, ShowCreateDatabase, ShowFunctions,
                 ShowSetting, DescribeTable, DescribeColumn, DescribeDatabase, DescribeFunction, CreateRole,
                 DropRole, SetRole, ChangeGrants, ShowRoles, ShowRolesOf, ShowPrincipals, ShowGrants>;

}  // namespace ddl

struct DdlWork {
  ddl::Operation operation;
  /// The names of the result's columns, which are all strings; none if the statement returns no rows.
  std::vector<std::string> columns;
};

}  // namespace hq
