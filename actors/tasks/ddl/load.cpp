#include <utility>

#include "actors/messages/location.hpp"
#include "actors/messages/table_parts.hpp"
#include "actors/tasks/ddl/operations.hpp"
#include "actors/tasks/move/transaction.hpp"
#include "serde/file_system.hpp"
#include "serde/late_sync.hpp"

namespace hq {
namespace {

/// Records the write, and returns the folder that takes the files. Unlike an insert, a load leaves a
/// partition its own columns and format: the files are the user's.
std::string record_load(const ddl::Load& load, Transaction& transaction, DdlRun& run) {
  const TablePtr table = transaction.current(*load.table);
  if (load.partition.empty()) {
    Table written = *table;
    mark_written(written.properties, run.context);
    return transaction.put(std::move(written))->storage.location;
  }
  const PartitionPtr old = run.catalog.find_partition(*table, load.partition);
  Partition partition = old ? *old : new_partition(*table, load.partition, run.context);
  mark_written(partition.properties, run.context);
  transaction.put(table, partition);
  return partition.storage.location;
}

}  // namespace

void execute(const ddl::Load& load, DdlRun& run) {
  // Copies are made before the lock is taken, so that a large load holds up no other writer.
  StagingFolder staging(run.catalog, load.table->storage.location);
  std::vector<std::string> sources = load.files;
  std::vector<std::string> moved;
  std::vector<std::string> copied_away;
  for (std::string& source : sources) {
    if (load.keep_source) {
      source = staging.copy_in(source);
    } else if (file_system_for(source).can_rename(source, staging.path())) {
      moved.push_back(source);
    } else {
      copied_away.push_back(std::exchange(source, staging.copy_in(source)));
    }
  }
  // Whoever wrote them may not have synced them.
  sync_files(moved);
  Transaction transaction(run.catalog);
  const std::string folder = record_load(load, transaction, run);
  if (load.overwrite) {
    transaction.clear(folder);
  }
  for (size_t i = 0; i < sources.size(); ++i) {
    if (load.overwrite && sources[i] == load.files[i] && is_within(sources[i], folder)) {
      sources[i] = staging.copy_in(sources[i]);
    }
    transaction.add_file(sources[i], folder, base_name(load.files[i]));
  }
  for (const std::string& original : copied_away) {
    transaction.remove(original);
  }
  transaction.commit();
  staging.keep_parent();
}

}  // namespace hq
