#pragma once

#include <optional>
#include <string>
#include <vector>

#include "actors/messages/ddl_operations.hpp"

namespace hq {

class Transaction;

/// One statement's run, and what it gives.
struct DdlRun {
  Catalog& catalog;
  const StatementContext& context;
  /// A row may have fewer cells than the result has columns.
  std::vector<std::vector<std::string>> rows;
  std::optional<std::string> database;
  std::optional<std::string> role;
};

// databases.cpp
void execute(const ddl::CreateDatabase& create, DdlRun& run);
void execute(const ddl::AlterDatabase& alter, DdlRun& run);
void execute(const ddl::DropDatabase& drop, DdlRun& run);
void execute(const ddl::UseDatabase& use, DdlRun& run);

// tables.cpp
void execute(const ddl::CreateTable& create, DdlRun& run);
void execute(const ddl::AlterTable& alter, DdlRun& run);
void execute(const ddl::RenameTable& rename, DdlRun& run);
void execute(const ddl::DropTable& drop, DdlRun& run);
void execute(const ddl::Truncate& truncate, DdlRun& run);
/// Whether dropping the table, or a partition of it, removes the files.
bool owns_files(const Table& table);
/// Drops tables with their partitions, the files that they own and the foreign keys that refer to them.
void drop_tables(const std::vector<TablePtr>& tables, Transaction& transaction, Catalog& catalog,
                 bool purge = false);

// partitions.cpp
void execute(const ddl::AddPartitions& add, DdlRun& run);
void execute(const ddl::AlterPartitions& alter, DdlRun& run);
void execute(const ddl::DropPartitions& drop, DdlRun& run);
void execute(const ddl::RenamePartition& rename, DdlRun& run);
void execute(const ddl::ExchangePartitions& exchange, DdlRun& run);
/// The partition as it is now. Throws if it was dropped, or stores its rows otherwise than `seen` did.
Partition unchanged_partition(const Table& table, const Partition& seen, Catalog& catalog);
/// Throws if the table has a partition of these values.
void check_no_partition(const Table& table, const PartitionValues& values, Catalog& catalog);

// rewrite.cpp, repair.cpp, load.cpp, export_import.cpp, statistics.cpp
void execute(const ddl::RewriteFiles& rewrite, DdlRun& run);
void execute(const ddl::CheckPartitions& check, DdlRun& run);
void execute(const ddl::Load& load, DdlRun& run);
void execute(const ddl::Export& exported, DdlRun& run);
void execute(const ddl::Import& imported, DdlRun& run);
void execute(const ddl::Analyze& analyze, DdlRun& run);

// user_functions.cpp
void execute(const ddl::CreateFunction& create, DdlRun& run);
void execute(const ddl::DropFunction& drop, DdlRun& run);
std::vector<UserFunction> user_functions(Catalog& catalog);
/// Throws if the database has any, unless the drop cascades.
void drop_functions_of(const ddl::DropDatabase& drop, Transaction& transaction, Catalog& catalog);
void describe_user_function(const UserFunction& function, bool extended, DdlRun& run);

// grants.cpp
void execute(const ddl::CreateRole& create, DdlRun& run);
void execute(const ddl::DropRole& drop, DdlRun& run);
void execute(const ddl::SetRole& set, DdlRun& run);
void execute(const ddl::ChangeGrants& change, DdlRun& run);

// show_grants.cpp
void execute(const ddl::ShowRoles& show, DdlRun& run);
void execute(const ddl::ShowRolesOf& show, DdlRun& run);
void execute(const ddl::ShowPrincipals& show, DdlRun& run);
void execute(const ddl::ShowGrants& show, DdlRun& run);

// locks.cpp
void execute(const ddl::KeepLock& keep, DdlRun& run);
void execute(const ddl::Unlock& unlock, DdlRun& run);
void execute(const ddl::ShowLocks& show, DdlRun& run);

// catalog_backup.cpp, catalog_check.cpp
void execute(const ddl::BackupCatalog& backup, DdlRun& run);
void execute(const ddl::RestoreCatalog& restore, DdlRun& run);
void execute(const ddl::CheckCatalog& check, DdlRun& run);

// listings.cpp
void execute(const ddl::ShowDatabases& show, DdlRun& run);
void execute(const ddl::ShowTables& show, DdlRun& run);
void execute(const ddl::ShowTableStatus& show, DdlRun& run);
void execute(const ddl::ShowColumns& show, DdlRun& run);
void execute(const ddl::ShowPartitions& show, DdlRun& run);
void execute(const ddl::ShowProperties& show, DdlRun& run);
void execute(const ddl::ShowFunctions& show, DdlRun& run);
void execute(const ddl::ShowSetting& show, DdlRun& run);

// show_create.cpp
void execute(const ddl::ShowCreateTable& show, DdlRun& run);
void execute(const ddl::ShowCreateDatabase& show, DdlRun& run);
/// `CONSTRAINT name ...`, as a table's definition has it.
std::string constraint_definition(const Constraint& constraint);

// describe.cpp
/// As Hive's command line pads the cells of a listing.
/// A remote client gets it bare, as from HiveServer2.
std::string padded_cell(std::string text, const StatementContext& context);
void execute(const ddl::DescribeTable& describe, DdlRun& run);
void execute(const ddl::DescribeColumn& describe, DdlRun& run);
void execute(const ddl::DescribeDatabase& describe, DdlRun& run);
void execute(const ddl::DescribeFunction& describe, DdlRun& run);

}  // namespace hq
