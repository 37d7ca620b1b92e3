#include <fmt/core.h>

#include <utility>

#include "actors/messages/table_parts.hpp"
#include "actors/tasks/ddl/operations.hpp"
#include "actors/tasks/move/file_rewriter.hpp"
#include "actors/tasks/move/transaction.hpp"
#include "serde/late_sync.hpp"

namespace hq {
namespace {

struct Replacement {
  std::vector<FileStatus> old_files;
  std::string new_file;
};

/// Writes the new files into `staging`. Files that other statements add meanwhile are left as they are.
std::vector<Replacement> write_replacements(const ddl::RewriteFiles& rewrite,
                                            const StorageDescriptor& storage, const FileRewriter& rewriter,
                                            bool every_file, const std::string& staging,
                                            const Settings& settings) {
  const std::vector<FileStatus> files = list_data_files(storage.location);
  const int64_t small_size = rewrite.cleared_columns.empty() ? INT64_MAX : 0;
  std::vector<Replacement> replacements;
  for (const std::span<const FileStatus> run : runs_of_small_files(files, small_size, settings)) {
    if (run.size() > 1 || every_file) {
      replacements.push_back(
          {{run.begin(), run.end()}, child_path(staging, std::to_string(replacements.size()))});
      rewriter.rewrite(run, replacements.back().new_file, rewrite.cleared_columns);
      sync_files({&replacements.back().new_file, 1});
    }
  }
  return replacements;
}

void swap_in(const Replacement& replacement, const std::string& folder, Transaction& transaction) {
  for (const FileStatus& seen : replacement.old_files) {
    const std::optional<FileStatus> now = file_system_for(seen.path).status(seen.path);
    if (!now || now->size != seen.size || now->modified != seen.modified) {
      throw execution_error(fmt::format("{} changed while this statement ran", seen.path));
    }
    transaction.remove_file(seen.path, folder);
  }
  transaction.add_file(replacement.new_file, folder, base_name(replacement.old_files.front().path));
}

}  // namespace

void execute(const ddl::RewriteFiles& rewrite, DdlRun& run) {
  const StorageDescriptor& storage = rewrite.partition ? rewrite.partition->storage : rewrite.table->storage;
  const FileRewriter rewriter(rewrite.table, rewrite.partition, run.context);
  if (!rewriter.can_merge()) {
    throw unsupported("CONCATENATE of text with a header, a footer, or its own encoding or record separator");
  }
  const bool takes_columns =
      !rewriter.copies_lines() && !same_columns(storage.columns, rewrite.table->storage.columns);
  const StagingFolder staging(run.catalog, rewrite.table->storage.location);
  const std::vector<Replacement> replacements =
      write_replacements(rewrite, storage, rewriter, takes_columns || !rewrite.cleared_columns.empty(),
                         staging.path(), run.context.settings);

  Transaction transaction(run.catalog);
  const TablePtr table = transaction.current(*rewrite.table);
  size_t replaced = 0;
  for (const Replacement& replacement : replacements) {
    swap_in(replacement, storage.location, transaction);
    replaced += replacement.old_files.size();
  }
  if (!rewrite.partition) {
    Table written = *table;
    mark_written(written.properties, run.context);
    transaction.put(std::move(written));
  } else {
    Partition partition = unchanged_partition(*table, *rewrite.partition, run.catalog);
    if (takes_columns && list_data_files(storage.location).size() != replaced) {
      throw execution_error(fmt::format("{} got new files while this statement ran", storage.location));
    }
    if (takes_columns) {
      partition.storage.columns = table->storage.columns;
    }
    mark_written(partition.properties, run.context);
    transaction.put(table, std::move(partition));
  }
  transaction.commit();
}

}  // namespace hq
