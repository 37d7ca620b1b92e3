#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "actors/messages/ddl_errors.hpp"
#include "actors/messages/export_record.hpp"
#include "actors/messages/table_parts.hpp"
#include "actors/tasks/ddl/operations.hpp"
#include "actors/tasks/move/transaction.hpp"
#include "serde/acid/acid_folders.hpp"
#include "serde/file_system.hpp"

namespace hq {
namespace {

/// Copies of the data files of some folders, which wait in a staging folder.
class FolderCopies {
 public:
  explicit FolderCopies(StagingFolder& staging) : staging_(staging) {}

  void copy(const std::string& from, const std::string& to) {
    refuse_acid_folders(from, "copy");
    for (const FileStatus& file : list_data_files(from)) {
      copies_.push_back({staging_.copy_in(file.path), to, std::string(base_name(file.path))});
    }
    folders_.push_back(to);
  }

  void add_to(Transaction& transaction) const {
    for (const std::string& folder : folders_) {
      if (!list_data_files(folder).empty()) {
        throw semantic_error(ddl_error::table_has_data, fmt::format("{} already holds data files", folder));
      }
      transaction.make_folder(folder);
    }
    for (const Copy& copy : copies_) {
      transaction.add_file(copy.path, copy.folder, copy.name);
    }
  }

 private:
  struct Copy {
    std::string path;
    std::string folder;
    std::string name;
  };

  StagingFolder& staging_;
  std::vector<std::string> folders_;
  std::vector<Copy> copies_;
};

void check_export_folder(const std::string& folder) {
  FileSystem& files = file_system_for(folder);
  const std::optional<FileStatus> status = files.status(folder);
  const bool holds_files =
      status && status->is_folder && std::ranges::any_of(files.list(folder), [](const FileStatus& file) {
        return !base_name(file.path).starts_with('.');
      });
  if (holds_files || (status && !status->is_folder)) {
    throw semantic_error(ErrorCode::invalid_path,
                         fmt::format("Cannot export to {}: it is not an empty folder", folder));
  }
}

}  // namespace

void execute(const ddl::Export& exported, DdlRun& run) {
  check_export_folder(exported.folder);
  StagingFolder staging(run.catalog, exported.folder);
  FolderCopies copies(staging);
  ExportRecord record{.table = *exported.table};
  record.table.storage.location = exported.folder;
  for (const PartitionPtr& partition :
       matching_partitions(*exported.table, exported.partitions, run.catalog)) {
    record.partitions.push_back(*partition);
    record.partitions.back().storage.location = default_location(record.table, partition->values);
    copies.copy(partition->storage.location, record.partitions.back().storage.location);
  }
  record.table.storage.location = child_path(exported.folder, "data");
  if (record.table.partition_keys.empty()) {
    copies.copy(exported.table->storage.location, record.table.storage.location);
  }
  const std::string metadata = child_path(staging.path(), export_metadata_name);
  write_file(metadata, record.encode(exported.folder));

  Transaction transaction(run.catalog);
  copies.add_to(transaction);
  transaction.add_file(metadata, exported.folder, export_metadata_name);
  transaction.commit();
}

void execute(const ddl::Import& imported, DdlRun& run) {
  StagingFolder staging(run.catalog, imported.table->storage.location);
  FolderCopies copies(staging);
  if (!imported.data.empty()) {
    copies.copy(imported.data, imported.table->storage.location);
  }
  for (const auto& [partition, data] : imported.partitions) {
    if (!data.empty()) {
      copies.copy(data, partition->storage.location);
    }
  }

  Transaction transaction(run.catalog);
  if (imported.create_table) {
    run.catalog.database(imported.table->database);
    if (find_namesake(*imported.table, run.catalog)) {
      throw table_exists_error(*imported.table);
    }
  }
  Table written = imported.create_table ? *imported.table : *transaction.current(*imported.table);
  mark_written(written.properties, run.context);
  const TablePtr table = transaction.put(std::move(written));
  for (const auto& [partition, data] : imported.partitions) {
    check_no_partition(*table, partition->values, run.catalog);
    transaction.put(table, *partition);
  }
  copies.add_to(transaction);
  transaction.commit();
  staging.keep_parent();
}

}  // namespace hq
