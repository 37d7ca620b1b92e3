#include <fmt/core.h>

#include <utility>

#include "actors/messages/ddl_errors.hpp"
#include "actors/messages/table_parts.hpp"
#include "actors/messages/table_properties.hpp"
#include "actors/tasks/ddl/operations.hpp"
#include "actors/tasks/move/transaction.hpp"

namespace hq {
namespace {

Partition current_partition(const Table& table, const PartitionValues& values, Catalog& catalog) {
  const PartitionPtr partition = catalog.find_partition(table, values);
  if (!partition) {
    throw semantic_error(ErrorCode::invalid_partition,
                         "Partition not found: " + partition_label(table, values));
  }
  return *partition;
}

/// Moves the partition's folder from below `source` to its default place in `target`.
void relocate(Partition& partition, const Table& source, const Table& target, Transaction& transaction) {
  const std::string from =
      std::exchange(partition.storage.location, default_location(target, partition.values));
  if (from != partition.storage.location) {
    transaction.move_folder(from, partition.storage.location);
    transaction.vacate_above(from, source.storage.location);
  }
}

}  // namespace

Partition unchanged_partition(const Table& table, const Partition& seen, Catalog& catalog) {
  Partition now = current_partition(table, seen.values, catalog);
  if (now.storage.location != seen.storage.location || now.storage.format != seen.storage.format ||
      !same_columns(now.storage.columns, seen.storage.columns)) {
    throw execution_error(fmt::format("Another session altered partition {} while this statement ran",
                                      partition_label(table, seen.values)));
  }
  return now;
}

void check_no_partition(const Table& table, const PartitionValues& values, Catalog& catalog) {
  if (catalog.find_partition(table, values)) {
    throw semantic_error(ddl_error::partition_exists,
                         "Partition already exists: " + partition_label(table, values));
  }
}

void execute(const ddl::AddPartitions& add, DdlRun& run) {
  Transaction transaction(run.catalog);
  const TablePtr table = transaction.current(*add.table);
  for (const PartitionPtr& partition : add.partitions) {
    if (add.if_not_exists && run.catalog.find_partition(*table, partition->values)) {
      continue;
    }
    check_no_partition(*table, partition->values, run.catalog);
    transaction.make_folder(partition->storage.location);
    transaction.put(table, *partition);
  }
  transaction.commit();
}

void execute(const ddl::AlterPartitions& alter, DdlRun& run) {
  Transaction transaction(run.catalog);
  const TablePtr table = transaction.current(*alter.table);
  for (size_t i = 0; i < alter.before.size(); ++i) {
    unchanged_partition(*table, *alter.before[i], run.catalog);
    transaction.put(table, *alter.after[i]);
  }
  transaction.commit();
}

void execute(const ddl::DropPartitions& drop, DdlRun& run) {
  Transaction transaction(run.catalog);
  const TablePtr table = transaction.current(*drop.table);
  for (const PartitionValues& values : drop.partitions) {
    const PartitionPtr partition = run.catalog.find_partition(*table, values);
    if (partition && owns_files(*table)) {
      transaction.remove(partition->storage.location, disposal_of(*table, drop.purge));
      transaction.vacate_above(partition->storage.location, table->storage.location);
    }
    transaction.change(change::DropPartition{table, values});
  }
  transaction.commit();
}

void execute(const ddl::RenamePartition& rename, DdlRun& run) {
  Transaction transaction(run.catalog);
  const TablePtr table = transaction.current(*rename.table);
  Partition partition = current_partition(*table, rename.from, run.catalog);
  check_no_partition(*table, rename.to, run.catalog);
  partition.values = rename.to;
  if (table->kind == TableKind::managed) {
    relocate(partition, *table, *table, transaction);
  }
  mark_changed(partition.properties, run.context);
  transaction.change(change::DropPartition{table, rename.from});
  transaction.put(table, std::move(partition));
  transaction.commit();
}

void execute(const ddl::ExchangePartitions& exchange, DdlRun& run) {
  Transaction transaction(run.catalog);
  const TablePtr source = transaction.current(*exchange.source);
  const TablePtr target = transaction.current(*exchange.target);
  for (const PartitionValues& values : exchange.partitions) {
    Partition partition = current_partition(*source, values, run.catalog);
    check_no_partition(*target, values, run.catalog);
    relocate(partition, *source, *target, transaction);
    transaction.change(change::DropPartition{source, values});
    transaction.put(target, std::move(partition));
  }
  transaction.commit();
}

}  // namespace hq
