#include <algorithm>

#include "actors/messages/file_snapshot.hpp"
#include "actors/messages/row_format.hpp"
#include "actors/messages/table_properties.hpp"
#include "actors/tasks/scan/split_columns.hpp"
#include "actors/tasks/scan/table_reader.hpp"
#include "serde/acid/acid_files.hpp"
#include "serde/acid/acid_folders.hpp"

namespace hq {
namespace {

class SplitPlanner {
 public:
  SplitPlanner(const TableScan& scan, const StatementContext& context, const FileSnapshot* snapshot)
      : scan_(scan),
        context_(context),
        snapshot_(snapshot),
        split_bytes_(
            static_cast<uint64_t>(std::max<int64_t>(1, context.settings.integer("hq.split.bytes")))) {
    if (samples(Sample::Kind::rows)) {
      rows_wanted_ = static_cast<uint64_t>(scan.sample->amount);
    }
  }

  std::vector<Split> plan() {
    const size_t folders = scan_.table->partition_keys.empty() ? 1 : scan_.partitions.size();
    for (size_t partition = 0; partition < folders && rows_wanted_ != 0U; ++partition) {
      context_.throw_if_cancelled();
      add_folder(partition);
    }
    if (samples(Sample::Kind::bytes)) {
      keep_bytes(scan_.sample->amount);
    } else if (samples(Sample::Kind::percent)) {
      keep_bytes(static_cast<double>(total_bytes_) * scan_.sample->amount / 100);
    }
    return std::move(splits_);
  }

 private:
  bool samples(Sample::Kind kind) const { return scan_.sample && scan_.sample->kind == kind; }

  /// Folders of Hive's transactions are listed anew: hq never appends there, and an empty one counts too.
  std::vector<FileRange> list_files(const StorageDescriptor& storage) const {
    const std::string& location = storage.location;
    std::vector<FileRange> files;
    bool has_subfolders = false;
    for (const FileStatus& file :
         snapshot_ != nullptr ? snapshot_->files_in(location) : list_data_files(location)) {
      files.push_back({file, 0, file.size});
      has_subfolders = has_subfolders || file.path.find('/', location.size() + 1) != std::string::npos;
    }
    const bool is_transactional = is_set(scan_.table->properties, "transactional");
    const bool may_be_hives =
        scan_.table->kind == TableKind::external && storage.format.serde.ends_with(".OrcSerde");
    if (!has_subfolders && !is_transactional && !may_be_hives) {
      return files;
    }
    const std::vector<FileStatus> entries = file_system_for(location).list(location);
    if (!has_acid_folders(entries, is_transactional)) {
      return files;
    }
    if (numbers_rows(scan_)) {
      throw acid_folders_error(location, "change rows in");
    }
    return list_acid_files(entries, row_format_of(*scan_.table, storage), context_);
  }

  void add_folder(size_t partition) {
    const StorageDescriptor& storage = storage_of(scan_, partition);
    std::vector<FileRange> files = list_files(storage);
    std::erase_if(files, [](const FileRange& range) { return range.file.size == 0; });
    if (files.empty()) {
      return;
    }
    const auto serde = make_serde(row_format_of(*scan_.table, storage));
    for (FileRange& range : files) {
      const FileStatus& file = range.file;
      range.file_number = file_count_++;
      const Split whole{range, partition, file.size};
      total_bytes_ += file.size;
      if (rows_wanted_) {
        add_first_rows(whole, *serde);
      } else {
        const bool can_split = !numbers_rows(scan_) && !must_be_read_whole(range) && serde->can_split(file);
        add_pieces(whole, can_split ? (file.size + split_bytes_ - 1) / split_bytes_ : 1);
      }
    }
  }

  void add_pieces(Split split, uint64_t count) {
    const uint64_t size = split.range.file.size;
    const uint64_t step = (size + count - 1) / count;
    for (uint64_t begin = 0; begin < size; begin += step) {
      split.bytes = std::min(step, size - begin);
      split.range.begin = begin;
      split.range.end = begin + split.bytes;
      splits_.push_back(split);
    }
  }

  /// Counting here makes the sample the same rows however the tasks share the work.
  void add_first_rows(Split split, const SerDe& serde) {
    if (*rows_wanted_ == 0) {
      return;
    }
    const auto reader = serde.make_reader({.warn = false}, context_);
    reader->open(split.range);
    uint64_t rows = 0;
    for (std::optional<size_t> more; rows < *rows_wanted_ && (more = reader->next());) {
      context_.throw_if_cancelled();
      rows += *more;
    }
    split.row_limit = std::min(rows, *rows_wanted_);
    *rows_wanted_ -= *split.row_limit;
    splits_.push_back(std::move(split));
  }

  /// Whole splits, as Hive takes whole blocks: at least the amount that was asked for.
  void keep_bytes(double wanted) {
    size_t count = 0;
    for (double bytes = 0; count < splits_.size() && bytes < wanted; ++count) {
      bytes += static_cast<double>(splits_[count].bytes);
    }
    splits_.resize(count);
  }

  const TableScan& scan_;
  const StatementContext& context_;
  const FileSnapshot* snapshot_;
  uint64_t split_bytes_;
  /// What a sample of rows still lacks.
  std::optional<uint64_t> rows_wanted_;
  uint64_t file_count_ = 0;
  uint64_t total_bytes_ = 0;
  std::vector<Split> splits_;
};

}  // namespace

std::vector<Split> plan_splits(const TableScan& scan, const StatementContext& context,
                               const FileSnapshot* snapshot) {
  return SplitPlanner(scan, context, snapshot).plan();
}

}  // namespace hq
