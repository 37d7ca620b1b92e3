#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "actors/messages/location.hpp"
#include "actors/messages/table_parts.hpp"
#include "actors/messages/table_properties.hpp"
#include "actors/messages/table_record.hpp"
#include "actors/tasks/ddl/operations.hpp"
#include "actors/tasks/move/transaction.hpp"
#include "serde/file_system.hpp"

namespace hq {
namespace {

/// All of a table's record that an insert leaves alone.
std::string definition_of(Table table) {
  remove_statistics(table.properties);
  table.properties.erase(last_change_property);
  return encode_table(table, "");
}

void check_name_is_free(const Table& table, Catalog& catalog) {
  if (find_namesake(table, catalog)) {
    throw table_exists_error(table);
  }
}

/// Points the table's foreign keys to `parent` at `new_name`, or drops them if that is empty.
bool redirect_foreign_keys(Table& table, const std::string& parent, const std::string& new_name) {
  bool found = false;
  for (Constraint& constraint : table.constraints) {
    if (constraint.parent_table == parent) {
      constraint.parent_table = new_name;
      found = true;
    }
  }
  std::erase_if(table.constraints, [](const Constraint& constraint) {
    return constraint.kind == ConstraintKind::foreign_key && constraint.parent_table.empty();
  });
  return found;
}

/// Does so in every table that is not among `parents`.
void redirect_children(const std::vector<TablePtr>& parents, const std::string& new_name,
                       Transaction& transaction, Catalog& catalog) {
  std::set<std::string> names;
  bool may_have_children = false;
  for (const TablePtr& parent : parents) {
    if (!parent->temporary) {
      names.insert(parent->qualified_name());
      may_have_children = may_have_children || !parent->constraints.empty();
    }
  }
  if (!may_have_children) {
    return;
  }
  for (const TablePtr& table : all_tables(catalog)) {
    Table child = *table;
    bool changed = false;
    for (const std::string& name : names) {
      changed = redirect_foreign_keys(child, name, new_name) || changed;
    }
    if (changed && !names.contains(child.qualified_name())) {
      transaction.put(std::move(child));
    }
  }
}

}  // namespace

bool owns_files(const Table& table) {
  return table.kind == TableKind::managed ||
         (table.kind == TableKind::external && is_set(table.properties, "external.table.purge"));
}

void drop_tables(const std::vector<TablePtr>& tables, Transaction& transaction, Catalog& catalog,
                 bool purge) {
  redirect_children(tables, "", transaction, catalog);
  for (const TablePtr& table : tables) {
    transaction.change(change::DropTable{table});
    if (owns_files(*table)) {
      transaction.remove(table->storage.location, disposal_of(*table, purge));
      for (const PartitionPtr& partition : catalog.partitions(*table)) {
        transaction.remove(partition->storage.location, disposal_of(*table, purge));
      }
    }
  }
}

void execute(const ddl::CreateTable& create, DdlRun& run) {
  Transaction transaction(run.catalog);
  Table table = *create.table;
  run.catalog.database(table.database);
  if (create.if_not_exists && find_namesake(table, run.catalog)) {
    return;
  }
  check_name_is_free(table, run.catalog);
  if (table.kind == TableKind::managed && table.partition_keys.empty() &&
      list_data_files(table.storage.location).empty() && !table.properties.contains(row_count_property)) {
    mark_empty(table.properties, table.storage.columns);
  }
  transaction.make_folder(table.storage.location);
  transaction.put(std::move(table));
  transaction.commit();
}

void execute(const ddl::AlterTable& alter, DdlRun& run) {
  Transaction transaction(run.catalog);
  if (definition_of(*transaction.current(*alter.before)) != definition_of(*alter.before)) {
    throw execution_error(
        fmt::format("Another session altered {} while this statement ran", alter.before->qualified_name()));
  }
  transaction.change(change::PutTable{alter.after});
  if (alter.cascade) {
    for (const PartitionPtr& old : run.catalog.partitions(*alter.before)) {
      Partition partition = *old;
      partition.storage.columns = alter.after->storage.columns;
      remove_statistics(partition.properties);
      transaction.put(alter.after, std::move(partition));
    }
  }
  transaction.commit();
}

void execute(const ddl::RenameTable& rename, DdlRun& run) {
  Transaction transaction(run.catalog);
  const TablePtr old = transaction.current(*rename.table);
  Table table = *old;
  table.database = rename.database;
  table.name = rename.name;
  check_name_is_free(table, run.catalog);
  const DatabasePtr database = run.catalog.database(rename.database);
  const std::string& from = old->storage.location;
  if (old->kind == TableKind::managed &&
      from == default_location(*run.catalog.database(old->database), old->name)) {
    table.storage.location = default_location(*database, table.name);
    if (table.storage.location != from) {
      transaction.move_folder(from, table.storage.location);
    }
  }
  redirect_foreign_keys(table, old->qualified_name(), table.qualified_name());
  redirect_children({old}, table.qualified_name(), transaction, run.catalog);
  mark_changed(table.properties, run.context);
  transaction.change(change::DropTable{old});
  const TablePtr renamed = transaction.put(std::move(table));
  for (const PartitionPtr& old_partition : run.catalog.partitions(*old)) {
    Partition partition = *old_partition;
    partition.storage.location =
        absolute_location(relative_location(partition.storage.location, from), renamed->storage.location);
    transaction.put(renamed, std::move(partition));
  }
  transaction.commit();
}

void execute(const ddl::DropTable& drop, DdlRun& run) {
  Transaction transaction(run.catalog);
  if (find_namesake(*drop.table, run.catalog)) {
    drop_tables({transaction.current(*drop.table)}, transaction, run.catalog, drop.purge);
    transaction.commit();
  }
}

void execute(const ddl::Truncate& truncate, DdlRun& run) {
  Transaction transaction(run.catalog);
  const TablePtr table = transaction.current(*truncate.table);
  const auto empty = [&](const StorageDescriptor& storage, Properties& properties) {
    transaction.clear(storage.location, disposal_of(*table, /*purge=*/false));
    mark_empty(properties, storage.columns);
    mark_changed(properties, run.context);
  };
  if (table->partition_keys.empty()) {
    Table emptied = *table;
    empty(emptied.storage, emptied.properties);
    transaction.put(std::move(emptied));
  }
  for (const PartitionPtr& partition : matching_partitions(*table, truncate.partitions, run.catalog)) {
    Partition emptied = *partition;
    empty(emptied.storage, emptied.properties);
    transaction.put(table, std::move(emptied));
  }
  transaction.commit();
}

}  // namespace hq
