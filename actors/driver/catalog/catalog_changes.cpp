#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "actors/compiler/analyzer/ddl/table_definition.hpp"
#include "actors/driver/catalog/definitions.hpp"
#include "actors/driver/internals.hpp"
#include "actors/driver/needed_locks.hpp"
#include "actors/driver/session_link.hpp"
#include "actors/messages/access.hpp"
#include "actors/messages/data_folder.hpp"
#include "actors/messages/table_parts.hpp"
#include "actors/messages/task_dag.hpp"
#include "actors/tasks/ddl/ddl_task.hpp"
#include "actors/tasks/ddl/operations.hpp"
#include "actors/tasks/move/transaction.hpp"
#include "core/ascii.hpp"
#include "serde/file_system.hpp"
#include "serde/remote/stores.hpp"

namespace hq {
namespace {

/// One call that changes the catalog, as if it were a statement.
class DirectChange {
 public:
  explicit DirectChange(const Session& session) : catalog_(Internals::link(session).catalog()) {
    Access(catalog_).require_administrator("change definitions without a statement");
  }

  Catalog& catalog() { return catalog_; }
  const StatementContext& context() const { return catalog_.context(); }

  TablePtr table(std::string_view database, std::string_view name) {
    const DdlAnalysis analysis{context(), catalog_};
    TablePtr table = analysis.stored_table({to_lower(database), to_lower(name)});
    if (table->temporary) {
      throw unsupported("Changing a temporary table without a statement");
    }
    return table;
  }

  /// With nothing but its name, owner and usual location.
  Table blank_table(const TableDefinition& definition) {
    Table table =
        named_table({to_lower(definition.database), to_lower(definition.name)}, {context(), catalog_});
    table.storage.location = default_location(*catalog_.database(table.database), table.name);
    return table;
  }

  std::vector<PartitionPtr> new_partitions(const Table& table,
                                           const std::vector<PartitionDefinition>& definitions) const {
    std::vector<PartitionPtr> partitions;
    std::set<PartitionValues> named;
    for (const PartitionDefinition& definition : definitions) {
      check_partition_values(table, definition.values);
      if (!named.insert(definition.values).second) {
        throw semantic_error("A partition is given twice: " + partition_label(table, definition.values));
      }
      partitions.push_back(std::make_shared<const Partition>(
          partition_from(definition, table, new_partition(table, definition.values, context()), context())));
    }
    return partitions;
  }

  PartitionPtr partition(const Table& table, const PartitionValues& values) {
    check_partition_values(table, values);
    PartitionPtr partition = catalog_.find_partition(table, values);
    if (!partition) {
      throw semantic_error(ErrorCode::invalid_partition,
                           "Partition not found: " + partition_label(table, values));
    }
    return partition;
  }

  void run(const ddl::Operation& operation) {
    const HeldLocks held(catalog_, locks_of(operation));
    run_ddl({operation}, catalog_, context());
  }

  /// Under the locks of `like`, makes other changes than its own.
  void run_instead(const ddl::Operation& like, const std::function<void(Transaction&)>& change) {
    const HeldLocks held(catalog_, locks_of(like));
    Transaction transaction(catalog_);
    change(transaction);
    transaction.commit();
  }

 private:
  std::vector<TableLock> locks_of(const ddl::Operation& operation) const {
    TaskDag dag;
    dag.ddl = std::make_shared<const DdlWork>(DdlWork{operation});
    return needed_locks({}, dag, context());
  }

  Catalog catalog_;
  StoreScope scope_{&catalog_.context()};
};

void drop_but_keep_files(std::vector<TablePtr> tables, Transaction& transaction, Catalog& catalog) {
  for (TablePtr& table : tables) {
    Table external = *table;
    external.kind = TableKind::external;
    external.properties.erase("external.table.purge");
    table = std::make_shared<const Table>(std::move(external));
  }
  drop_tables(tables, transaction, catalog);
}

void check_alteration(const Table& before, const Table& after) {
  if ((before.kind == TableKind::view) != (after.kind == TableKind::view)) {
    throw semantic_error(fmt::format("{} cannot change between a table and a view", before.qualified_name()));
  }
  if (column_names(before.partition_keys) != column_names(after.partition_keys)) {
    throw semantic_error(fmt::format("The partition keys of {} cannot be changed", before.qualified_name()));
  }
}

}  // namespace

void CatalogClient::create_database(const DatabaseDefinition& database) const {
  DirectChange call(session_);
  const StatementContext& context = call.context();
  const std::string name = to_lower(database.name);
  check_database_name({name});
  const Database usual{
      .name = name, .location = child_path(data_folder(context), name + ".db"), .owner = context.user};
  call.run(ddl::CreateDatabase{std::make_shared<const Database>(database_from(database, usual, context))});
}

void CatalogClient::alter_database(const DatabaseDefinition& database) const {
  DirectChange call(session_);
  const DatabasePtr before = call.catalog().database(to_lower(database.name));
  call.run(ddl::AlterDatabase{
      before, std::make_shared<const Database>(database_from(database, *before, call.context()))});
}

void CatalogClient::drop_database(std::string_view name, bool cascade, DroppedFiles files) const {
  DirectChange call(session_);
  Catalog& catalog = call.catalog();
  const ddl::DropDatabase drop{catalog.database(to_lower(name))->name, cascade};
  if (drop.name == "default") {
    throw semantic_error("The database default cannot be dropped");
  }
  const auto tables = [&] { return catalog.ask({request::Tables{drop.name}})->tables; };
  const auto check_empty = [&] {
    if (!cascade && !tables().empty()) {
      throw semantic_error(fmt::format("Database {} is not empty. One or more tables exist", drop.name));
    }
  };
  check_empty();
  if (files != DroppedFiles::keep) {
    call.run(drop);
    return;
  }
  call.run_instead(drop, [&](Transaction& transaction) {
    check_empty();
    drop_functions_of(drop, transaction, catalog);
    drop_but_keep_files(tables(), transaction, catalog);
    transaction.change(change::DropDatabase{drop.name});
  });
}

void CatalogClient::create_table(const TableDefinition& table) const {
  DirectChange call(session_);
  call.run(ddl::CreateTable{
      std::make_shared<const Table>(table_from(table, call.blank_table(table), call.context()))});
}

void CatalogClient::register_table(const TableDefinition& table,
                                   const std::vector<PartitionDefinition>& partitions) const {
  DirectChange call(session_);
  const auto stored =
      std::make_shared<const Table>(table_from(table, call.blank_table(table), call.context()));
  const std::vector<PartitionPtr> added = call.new_partitions(*stored, partitions);
  call.run_instead(ddl::CreateTable{stored}, [&](Transaction& transaction) {
    call.catalog().database(stored->database);
    if (find_namesake(*stored, call.catalog())) {
      throw table_exists_error(*stored);
    }
    transaction.change(change::PutTable{stored});
    for (const PartitionPtr& partition : added) {
      transaction.change(change::PutPartition{stored, partition});
    }
  });
}

void CatalogClient::alter_table(std::string_view database, std::string_view name,
                                const TableDefinition& table, bool cascade) const {
  DirectChange call(session_);
  const TablePtr before = call.table(database, name);
  const Table named = call.blank_table(table);
  const bool renames = named.qualified_name() != before->qualified_name();
  if (renames && find_namesake(named, call.catalog())) {
    throw table_exists_error(named);
  }
  TableDefinition wanted = table;
  wanted.constraints = definition_of(*before).constraints;
  const auto after = std::make_shared<const Table>(table_from(wanted, *before, call.context()));
  check_alteration(*before, *after);
  call.run(ddl::AlterTable{before, after, cascade});
  if (renames) {
    call.run(ddl::RenameTable{after, named.database, named.name});
  }
}

void CatalogClient::drop_table(std::string_view database, std::string_view name, DroppedFiles files) const {
  DirectChange call(session_);
  const ddl::DropTable drop{call.table(database, name), files == DroppedFiles::purge};
  if (files != DroppedFiles::keep) {
    call.run(drop);
    return;
  }
  call.run_instead(drop, [&](Transaction& transaction) {
    drop_but_keep_files({transaction.current(*drop.table)}, transaction, call.catalog());
  });
}

std::vector<PartitionDefinition> CatalogClient::add_partitions(
    std::string_view database, std::string_view table, const std::vector<PartitionDefinition>& partitions,
    bool if_not_exists) const {
  DirectChange call(session_);
  ddl::AddPartitions add{.table = call.table(database, table), .if_not_exists = if_not_exists};
  add.partitions = call.new_partitions(*add.table, partitions);
  std::vector<PartitionDefinition> added;
  for (const PartitionPtr& partition : add.partitions) {
    if (!if_not_exists || !call.catalog().find_partition(*add.table, partition->values)) {
      added.push_back(definition_of(*partition, *add.table));
    }
  }
  call.run(add);
  return added;
}

void CatalogClient::alter_partitions(std::string_view database, std::string_view table,
                                     const std::vector<PartitionDefinition>& partitions) const {
  DirectChange call(session_);
  ddl::AlterPartitions alter{.table = call.table(database, table)};
  for (const PartitionDefinition& definition : partitions) {
    alter.before.push_back(call.partition(*alter.table, definition.values));
    alter.after.push_back(std::make_shared<const Partition>(
        partition_from(definition, *alter.table, *alter.before.back(), call.context())));
  }
  call.run(alter);
}

void CatalogClient::rename_partition(std::string_view database, std::string_view table,
                                     const std::vector<std::string>& from,
                                     const std::vector<std::string>& to) const {
  DirectChange call(session_);
  const TablePtr found = call.table(database, table);
  check_partition_values(*found, to);
  call.run(ddl::RenamePartition{found, call.partition(*found, from)->values, to});
}

void CatalogClient::drop_partitions(std::string_view database, std::string_view table,
                                    const std::vector<std::vector<std::string>>& partitions,
                                    DroppedFiles files) const {
  DirectChange call(session_);
  const ddl::DropPartitions drop{call.table(database, table), partitions, files == DroppedFiles::purge};
  for (const PartitionValues& values : partitions) {
    call.partition(*drop.table, values);
  }
  if (files != DroppedFiles::keep) {
    call.run(drop);
    return;
  }
  call.run_instead(drop, [&](Transaction& transaction) {
    for (const PartitionValues& values : partitions) {
      transaction.change(change::DropPartition{drop.table, values});
    }
  });
}

}  // namespace hq
