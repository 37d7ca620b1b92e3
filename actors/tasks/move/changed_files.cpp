#include "actors/tasks/move/changed_files.hpp"

#include <fmt/core.h>

#include <map>
#include <set>
#include <utility>

#include "actors/messages/table_parts.hpp"

namespace hq {
namespace {

/// Records the write, and returns the location of the files.
std::string record_change(const Destination& destination, const std::string& partition_name,
                          const TablePtr& table, Transaction& transaction, Catalog& catalog) {
  if (partition_name.empty()) {
    Table written = *table;
    mark_written(written.properties, catalog.context());
    return transaction.put(std::move(written))->storage.location;
  }
  const Partition& seen = *destination.changes->partitions.at(partition_name);
  const PartitionPtr now = catalog.find_partition(*table, seen.values);
  if (!now || now->storage.location != seen.storage.location || now->storage.format != seen.storage.format ||
      !same_columns(now->storage.columns, seen.storage.columns)) {
    throw execution_error(fmt::format("Another session changed partition {} while this statement ran",
                                      partition_label(*table, seen.values)));
  }
  Partition written = *now;
  mark_written(written.properties, catalog.context());
  transaction.put(table, std::move(written));
  return now->storage.location;
}

}  // namespace

std::vector<ChangedFile> find_changed_files(const Destination& destination) {
  std::set<std::string> staged;
  for (FileStatus& file : file_system_for(destination.staging).list(destination.staging)) {
    staged.insert(std::move(file.path));
  }
  std::vector<ChangedFile> files;
  for (const std::string& path : staged) {
    if (path.ends_with(replacement_note_ending)) {
      const std::string copy = path.substr(0, path.size() - replacement_note_ending.size());
      files.push_back({FileVersion::parse(read_file(path)), staged.contains(copy) ? copy : ""});
    }
  }
  return files;
}

void replace_changed_files(const Destination& destination, std::span<const ChangedFile> files,
                           Transaction& transaction, Catalog& catalog) {
  const TablePtr table = transaction.current(*destination.table);
  std::map<std::string, std::string> location_of_partition;
  std::set<std::string> replaced;
  for (const ChangedFile& file : files) {
    std::string& location = location_of_partition[file.old.partition];
    if (location.empty()) {
      location = record_change(destination, file.old.partition, table, transaction, catalog);
    }
    const std::string path = file.old.unchanged_file(location).path;
    if (!replaced.insert(path).second) {
      throw execution_error(fmt::format("Cannot change rows in {}, which belongs to two partitions of {}",
                                        path, table->qualified_name()));
    }
    const std::string folder(parent_path(path));
    transaction.remove_file(path, folder);
    // Hadoop would check the copy against the checksums of the old file.
    transaction.remove(child_path(folder, fmt::format(".{}.crc", base_name(path))));
    if (!file.copy.empty()) {
      transaction.add_file(file.copy, folder, base_name(path));
    }
  }
}

}  // namespace hq
