#include "actors/tasks/move/move_task.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <set>
#include <utility>

#include "actors/messages/materialized_view.hpp"
#include "actors/messages/partition_name.hpp"
#include "actors/messages/staging.hpp"
#include "actors/messages/table_parts.hpp"
#include "actors/messages/table_properties.hpp"
#include "actors/tasks/move/changed_files.hpp"
#include "actors/tasks/move/file_rewriter.hpp"
#include "actors/tasks/move/transaction.hpp"
#include "serde/columnar/columnar_serde.hpp"
#include "serde/file_system.hpp"
#include "serde/late_sync.hpp"

namespace hq {
namespace {

/// The files that the sinks wrote for one partition, or for a table without any.
struct StagedFolder {
  std::string path;
  std::vector<std::string> values;
  std::vector<std::string> files;
  /// The folder is synced and holds only `files`, and nothing else goes to its partition.
  bool may_move_whole = false;
};

struct StagedOutput {
  const Destination& destination;
  /// What the session calls the partition of NULL.
  std::string null_value;
  std::vector<StagedFolder> folders;
  std::vector<ChangedFile> changed_files;
};

/// Hive takes a folder's n-th file for bucket n, so a bucket without rows needs one.
void add_empty_buckets(StagedFolder& folder, int count) {
  std::vector<bool> written(static_cast<size_t>(count));
  for (const std::string& file : folder.files) {
    const std::string_view name = base_name(file);
    size_t bucket = written.size();
    std::from_chars(name.data(), name.data() + name.size(), bucket);
    if (bucket < written.size()) {
      written[bucket] = true;
    }
  }
  FileSystem& files = file_system_for(folder.path);
  files.make_folders(folder.path);
  for (size_t bucket = 0; bucket < written.size(); ++bucket) {
    if (!written[bucket]) {
      folder.files.push_back(child_path(folder.path, fmt::format("{:06}_0", bucket)));
      files.create(folder.files.back())->close();
    }
  }
}

/// A static partition counts even if no row reached it.
void find_staged(StagedFolder folder, StagedOutput& output) {
  const Table& table = *output.destination.table;
  const size_t depth = folder.values.size();
  if (depth == table.partition_keys.size()) {
    for (FileStatus& file : list_data_files(folder.path)) {
      folder.files.push_back(std::move(file.path));
    }
    if (table.storage.bucketing.count > 0) {
      add_empty_buckets(folder, table.storage.bucketing.count);
    }
    output.folders.push_back(std::move(folder));
    return;
  }
  const std::string& key = table.partition_keys[depth].name;
  std::vector<std::string> values;
  if (const std::optional<std::string>& value = output.destination.partition[depth]) {
    values.push_back(*value);
  } else {
    for (const FileStatus& child : file_system_for(folder.path).list(folder.path)) {
      if (!base_name(child.path).starts_with(attempt_prefix)) {
        values.push_back(partition_folder_value(key, base_name(child.path)).value());
      }
    }
  }
  for (const std::string& value : values) {
    StagedFolder child{child_path(folder.path, partition_folder(key, value)), folder.values};
    child.values.push_back(value == default_partition_name ? output.null_value : value);
    find_staged(std::move(child), output);
  }
}

void check_partition_count(const StagedOutput& output, const Settings& settings) {
  if (output.folders.empty() && settings.boolean("hive.error.on.empty.partition")) {
    throw execution_error("The insert makes no partition, and hive.error.on.empty.partition is true");
  }
  const int64_t limit = settings.integer("hive.exec.max.dynamic.partitions");
  if (std::cmp_greater(output.folders.size(), limit)) {
    throw Error(
        ErrorKind::execution, ErrorCode::too_many_dynamic_partitions,
        fmt::format("The insert makes {} dynamic partitions, but hive.exec.max.dynamic.partitions is {}",
                    output.folders.size(), limit));
  }
}

/// Several tasks may have written a file each for a partition.
void merge_small_files(StagedFolder& folder, const TablePtr& table, const StatementContext& context) {
  if (folder.files.size() < 2 || table->storage.bucketing.count > 0) {
    return;
  }
  const FileRewriter rewriter(
      table, std::make_shared<const Partition>(new_partition(*table, folder.values, context)), context);
  if (!rewriter.can_merge()) {
    return;
  }
  const std::vector<FileStatus> files = list_data_files(folder.path);
  const std::string merged = child_path(folder.path, "merged");
  const int64_t small_size = context.settings.integer("hive.merge.smallfiles.avgsize");
  folder.files.clear();
  for (const std::span<const FileStatus> run : runs_of_small_files(files, small_size, context.settings)) {
    folder.files.push_back(run.front().path);
    if (run.size() > 1) {
      file_system_for(merged).make_folders(merged);
      folder.files.back() = child_path(merged, base_name(run.front().path));
      rewriter.rewrite(run, folder.files.back());
    }
  }
}

StagedOutput collect_output(const Destination& destination, const StatementContext& context) {
  StagedOutput output{destination, context.settings.text("hive.exec.default.partition.name")};
  if (destination.kind == Destination::Kind::changed_rows) {
    output.changed_files = find_changed_files(destination);
    return output;
  }
  if (destination.kind == Destination::Kind::merged_rows && list_data_files(destination.staging).empty()) {
    return output;
  }
  find_staged({destination.staging}, output);
  if (std::ranges::count(destination.partition, std::optional<std::string>()) == 0) {
    return output;
  }
  check_partition_count(output, context.settings);
  if (context.settings.boolean("hive.merge.mapfiles")) {
    for (StagedFolder& folder : output.folders) {
      merge_small_files(folder, destination.table, context);
    }
  }
  return output;
}

/// Making a partition's folder and removing its staged one take the file system far longer than a rename.
void allow_whole_moves(StagedOutput& output) {
  constexpr size_t fewest_folders = 64;
  // With another name for NULL, two staged folders could be of one partition.
  if (output.folders.size() < fewest_folders || output.null_value != default_partition_name) {
    return;
  }
  std::vector<std::string> paths;
  for (StagedFolder& folder : output.folders) {
    const auto is_unmerged = [&](const std::string& file) { return parent_path(file) == folder.path; };
    folder.may_move_whole = std::ranges::all_of(folder.files, is_unmerged);
    paths.push_back(folder.path);
  }
  sync_folders(paths);
}

void sync_staged_files(std::span<const StagedOutput> outputs) {
  std::vector<std::string> files;
  for (const StagedOutput& output : outputs) {
    for (const StagedFolder& folder : output.folders) {
      files.insert(files.end(), folder.files.begin(), folder.files.end());
    }
    for (const ChangedFile& file : output.changed_files) {
      if (!file.copy.empty()) {
        files.push_back(file.copy);
      }
    }
  }
  sync_files(files);
}

/// Whether files that one format wrote read the same in the other.
bool same_encoding(StorageFormat a, StorageFormat b) {
  for (StorageFormat* format : {&a, &b}) {
    std::erase_if(format->properties, [](const auto& property) {
      return !property.first.ends_with(".delim") && !property.first.starts_with("serialization.");
    });
  }
  return a.serde == b.serde && a.input_format == b.input_format && a.properties == b.properties;
}

class Publication {
 public:
  explicit Publication(Catalog& catalog) : catalog_(catalog), transaction_(catalog) {}

  void add(const StagedOutput& output) {
    const Destination& destination = output.destination;
    if (destination.kind == Destination::Kind::directory) {
      place(output.folders.front(), destination.table->storage.location,
            /*overwrite=*/true);
      return;
    }
    if (destination.kind == Destination::Kind::changed_rows) {
      replace_changed_files(destination, output.changed_files, transaction_, catalog_);
      return;
    }
    const TablePtr table = destination.kind == Destination::Kind::new_table ? create(*destination.table)
                           : destination.kind == Destination::Kind::rebuilt_view
                               ? renew(output)
                               : transaction_.current(*destination.table);
    for (const StagedFolder& folder : output.folders) {
      if (folder.values.empty()) {
        place(folder, table->storage.location, destination.overwrite);
        Table written = *table;
        mark_written(written.properties, catalog_.context());
        transaction_.put(std::move(written));
      } else {
        add_partition(folder, table, destination.overwrite);
      }
    }
  }

  void commit() { transaction_.commit(); }

 private:
  TablePtr create(const Table& table) {
    catalog_.database(table.database);
    if (find_namesake(table, catalog_)) {
      throw table_exists_error(table);
    }
    return transaction_.put(table);
  }

  /// Notes what a materialized view was rebuilt from, and drops the partitions that get no rows.
  TablePtr renew(const StagedOutput& output) {
    const Table& seen = *output.destination.table;
    Table view = *transaction_.current(seen);
    if (view.view_text != seen.view_text) {
      throw execution_error(
          fmt::format("Another session replaced {} while this statement ran", seen.qualified_name()));
    }
    copy_source_notes(seen.properties, view.properties);
    TablePtr renewed = transaction_.put(std::move(view));
    std::set<std::vector<std::string>> filled;
    for (const StagedFolder& folder : output.folders) {
      filled.insert(folder.values);
    }
    for (const PartitionPtr& partition : catalog_.partitions(*renewed)) {
      if (!filled.contains(partition->values)) {
        transaction_.change(change::DropPartition{renewed, partition->values});
        transaction_.remove(partition->storage.location);
        transaction_.vacate_above(partition->storage.location, renewed->storage.location);
      }
    }
    return renewed;
  }

  void add_partition(const StagedFolder& folder, const TablePtr& table, bool overwrite) {
    Partition partition = new_partition(*table, folder.values, catalog_.context());
    if (const PartitionPtr old = catalog_.find_partition(*table, folder.values)) {
      partition.created = old->created;
      partition.properties = old->properties;
      partition.storage.location = old->storage.location;
      if (!overwrite && !list_data_files(old->storage.location).empty()) {
        check_append(*table, *old);
        partition.storage = old->storage;
      }
    }
    place(folder, partition.storage.location, overwrite);
    mark_written(partition.properties, catalog_.context());
    transaction_.put(table, std::move(partition));
  }

  /// New files are written as the table says, but read as the partition says.
  void check_append(const Table& table, const Partition& partition) {
    const std::string label = partition_label(table, partition.values);
    if (!same_encoding(table.storage.format, partition.storage.format)) {
      throw execution_error(
          fmt::format("Cannot add rows to partition {}, whose files have another format than the table. "
                      "Overwrite it instead",
                      label));
    }
    if (!same_columns(table.storage.columns, partition.storage.columns) &&
        !is_read_with_table_columns(partition.storage.format)) {
      catalog_.context().warnings.add(
          {.key = "partition columns of " + table.qualified_name(),
           .text =
               fmt::format("Partition {} has other columns than the table, and the new rows are read with "
                           "those. ALTER TABLE ... CASCADE changes the columns of partitions too",
                           label)});
    }
  }

  void place(const StagedFolder& folder, const std::string& location, bool overwrite) {
    FileSystem& files = file_system_for(location);
    if (folder.may_move_whole && !files.status(location) && files.can_rename(folder.path, location)) {
      transaction_.move_folder(folder.path, location);
      return;
    }
    if (overwrite) {
      transaction_.clear(location);
    }
    transaction_.make_folder(location);
    for (const std::string& file : folder.files) {
      transaction_.add_file(file, location, base_name(file));
    }
  }

  Catalog& catalog_;
  Transaction transaction_;
};

}  // namespace

void prepare_staging(std::span<const Destination> destinations, Catalog& catalog,
                     const StatementContext& /*context*/) {
  for (const Destination& destination : destinations) {
    catalog.ask({request::MakeScratch{destination.staging}});
  }
}

void publish(std::span<const Destination> destinations, Catalog& catalog, const StatementContext& context) {
  std::vector<StagedOutput> outputs;
  for (const Destination& destination : destinations) {
    outputs.push_back(collect_output(destination, context));
  }
  sync_staged_files(outputs);
  if (outputs.size() == 1) {
    allow_whole_moves(outputs.front());
  }
  {
    Publication publication(catalog);
    for (const StagedOutput& output : outputs) {
      publication.add(output);
    }
    publication.commit();
  }
  for (const Destination& destination : destinations) {
    remove_staging(catalog, destination.staging, /*keep_parents=*/true);
  }
}

void discard(std::span<const Destination> destinations, Catalog& catalog,
             const StatementContext& /*context*/) noexcept {
  // Backwards, since the first of several in one folder is the one that made it.
  for (auto destination = destinations.rbegin(); destination != destinations.rend(); ++destination) {
    remove_staging(catalog, destination->staging, /*keep_parents=*/false);
  }
}

}  // namespace hq
