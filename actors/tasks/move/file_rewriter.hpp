#pragma once

#include <span>
#include <string>
#include <vector>

#include "actors/messages/table.hpp"
#include "core/statement_context.hpp"
#include "serde/file_system.hpp"

namespace hq {

/// Writes the rows of some files of a table or partition, in their order, to one new file.
class FileRewriter {
 public:
  /// `partition` is null for a table without partition keys. `context` outlives the rewriter.
  FileRewriter(TablePtr table, PartitionPtr partition, const StatementContext& context);

  /// Not so for text with a header, a footer, or its own encoding or record separator.
  bool can_merge() const;
  /// Text is copied line by line. Other formats are read as a query would, and written with the table's
  /// columns.
  bool copies_lines() const;

  /// Creates `target`, unsynced, which is meant to take the name of the first file. The columns at the places
  /// `cleared` become NULL, which needs a format other than text.
  void rewrite(std::span<const FileStatus> files, const std::string& target,
               std::span<const size_t> cleared = {}) const;

 private:
  const StorageDescriptor& storage() const { return partition_ ? partition_->storage : table_->storage; }
  void copy_lines(std::span<const FileStatus> files, const std::string& target) const;

  TablePtr table_;
  PartitionPtr partition_;
  const StatementContext& context_;
};

/// Cuts `files` into runs of neighbours that are each smaller than `small_size`, and together no larger than
/// `hive.merge.size.per.task`. Any other file is a run of its own.
std::vector<std::span<const FileStatus>> runs_of_small_files(std::span<const FileStatus> files,
                                                             int64_t small_size, const Settings& settings);

}  // namespace hq
