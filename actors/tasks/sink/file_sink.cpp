#include "actors/tasks/sink/file_sink.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <unordered_map>
#include <unordered_set>

#include "actors/messages/memory_shares.hpp"
#include "actors/messages/partition_name.hpp"
#include "actors/messages/row_format.hpp"
#include "actors/tasks/sink/partition_files.hpp"
#include "core/batch_builder.hpp"
#include "core/functions/evaluator.hpp"
#include "serde/late_sync.hpp"
#include "serde/serde.hpp"

namespace hq {
namespace {

/// A task with more files than this holds batches back, and then opens one file at a time. So descriptors
/// and buffers stay few, and each file still gets many rows at once.
constexpr size_t most_open_files = 32;
constexpr size_t most_held_batches = 128;
constexpr size_t most_held_bytes = size_t{16} << 20;

std::vector<ExprPtr> sink_expressions(const FileSink& sink) {
  std::vector<ExprPtr> expressions = sink.values;
  expressions.insert(expressions.end(), sink.partition_values.begin(), sink.partition_values.end());
  if (sink.bucket) {
    expressions.push_back(sink.bucket);
  }
  return expressions;
}

std::vector<Type> value_types(const FileSink& sink) {
  std::vector<Type> types(sink.values.size());
  std::ranges::transform(sink.values, types.begin(), [](const ExprPtr& value) { return value->type; });
  return types;
}

/// Hive's limit for one task counts only when it is set: hq has far fewer tasks than a cluster.
std::string partition_limit_setting(const Settings& settings) {
  const std::string whole = "hive.exec.max.dynamic.partitions";
  const std::string per_task = whole + ".pernode";
  return settings.changed().contains(per_task) && settings.integer(per_task) < settings.integer(whole)
             ? per_task
             : whole;
}

class FileSinkOperator : public Operator {
 public:
  FileSinkOperator(const FileSink& sink, std::span<const ColumnId> input, size_t task_number,
                   PartitionFiles& partition_files, const StatementContext& context)
      : sink_(sink),
        table_(*sink.destination.table),
        context_(context),
        task_number_(task_number),
        partition_files_(partition_files),
        evaluator_(sink_expressions(sink), input, context),
        serde_(make_serde(row_format_of(table_, table_.storage))),
        extension_(serde_->file_extension(context.settings)),
        spill_above_(spill_threshold(context)),
        held_(value_types(sink)),
        block_(value_types(sink)),
        blocks_(value_types(sink), context) {}

  void push(const Batch& batch) override {
    Batch rows = evaluator_.evaluate(batch);
    const std::vector<Vector> keys(rows.columns.begin() + std::ssize(sink_.values), rows.columns.end());
    rows.columns.resize(sink_.values.size());
    if (keys.empty()) {
      own_output(file_for(keys, 0)).writer().write(rows);
      return;
    }
    for (size_t row = 0; row < rows.rows; ++row) {
      file_for(keys, row).rows.push_back(static_cast<uint32_t>(held_.rows() + row));
    }
    if (!has_many_files()) {
      write_assigned(rows);
      return;
    }
    held_.append(rows);
    if (held_.rows() >= most_held_batches * context_.batch_rows || held_.bytes() >= most_held_bytes) {
      write_assigned(held_.finish());
    }
  }

  void finish() override {
    write_assigned(held_.finish());
    for (File& file : files_) {
      context_.throw_if_cancelled();
      if (file.output) {
        file.output->finish(context_);
        file.output.reset();
      }
    }
  }

  Footprint footprint() const override { return {blocks_.held_bytes(), blocks_.spilled_bytes()}; }

 private:
  struct File {
    std::string folder;
    size_t bucket = 0;
    /// Null while the rows go to the partition's shared file.
    std::unique_ptr<SinkFile> output;
    /// Places in the batch that is written next.
    std::vector<uint32_t> rows;
  };

  bool has_many_files() const { return files_.size() > most_open_files; }

  void write_assigned(const Batch& batch) {
    for (File& file : files_) {
      if (file.rows.empty()) {
        continue;
      }
      // Tasks would queue for a shared file that got much of their rows.
      const bool is_minor = has_many_files() && file.rows.size() * most_open_files < batch.rows;
      if (is_minor && !file.output && !sink_.bucket) {
        write_shared(file, batch);
      } else {
        write_to(own_output(file), batch, file.rows);
      }
      file.rows.clear();
      if (has_many_files()) {
        file.rows.shrink_to_fit();
      }
    }
  }

  void write_shared(const File& file, const Batch& batch) {
    PartitionFiles::SharedFile& shared = partition_files_.shared_file(file.folder);
    const std::scoped_lock lock(shared.mutex);
    if (!shared.output) {
      shared.output = make_output(file);
    }
    write_to(*shared.output, batch, file.rows);
  }

  /// Thousands of unfinished row groups may not fit in memory. Then rows spill, and are written last, a file
  /// at a time.
  void write_to(SinkFile& output, const Batch& batch, std::span<const uint32_t> rows) {
    if (!has_many_files()) {
      output.writer().write_rows(batch, rows);
    } else if (output.takes_blocks(context_.memory->used() > spill_above_)) {
      block_.append(batch, rows);
      output.add(blocks_.make(block_));
    } else {
      output.writer().write_rows(batch, rows);
      output.writer().pause();
    }
  }

  SinkFile& own_output(File& file) {
    if (!file.output) {
      file.output = make_output(file);
    }
    return *file.output;
  }

  std::unique_ptr<SinkFile> make_output(const File& file) const {
    const std::string name = fmt::format("{:06}_0{}", new_file_number(file), extension_);
    file_system_for(file.folder).make_folders(file.folder);
    return std::make_unique<SinkFile>(
        serde_, serde_->make_writer(make_unsynced_file_sink(child_path(file.folder, name)), context_));
  }

  size_t new_file_number(const File& file) const {
    if (sink_.bucket) {
      return file.bucket;
    }
    return sink_.partition_values.empty() ? task_number_ : partition_files_.next_number(file.folder);
  }

  /// `keys` are the dynamic partition values and the bucket.
  File& file_for(std::span<const Vector> keys, size_t row) {
    key_.clear();
    for (size_t key = 0; key < sink_.partition_values.size(); ++key) {
      const std::string_view value = partition_text(keys[key], row);
      append_to_key(value.size());
      key_ += value;
    }
    if (sink_.bucket) {
      append_to_key(bucket_of(keys, row));
    }
    if (last_file_ == nullptr || key_ != last_key_) {
      File*& file = file_of_key_[key_];
      if (file == nullptr) {
        file = &add_file(folder_for(keys, row), bucket_of(keys, row));
      }
      last_file_ = file;
      last_key_.swap(key_);
    }
    return *last_file_;
  }

  void append_to_key(size_t number) { key_.append(reinterpret_cast<const char*>(&number), sizeof(uint32_t)); }

  static std::string_view partition_text(const Vector& values, size_t row) {
    const bool is_empty = values.is_null(row) || values.at<StringRef>(row).size() == 0;
    return is_empty ? default_partition_name : values.at<StringRef>(row).view();
  }

  size_t bucket_of(std::span<const Vector> keys, size_t row) const {
    return sink_.bucket ? static_cast<size_t>(keys.back().at<int64_t>(row)) : 0;
  }

  std::string folder_for(std::span<const Vector> keys, size_t row) const {
    std::vector<std::string> values;
    size_t next_key = 0;
    for (const std::optional<std::string>& value : sink_.destination.partition) {
      values.emplace_back(value ? std::string_view(*value) : partition_text(keys[next_key++], row));
    }
    const std::string& staging = sink_.destination.staging;
    return values.empty() ? staging : child_path(staging, partition_name(table_.partition_keys, values));
  }

  File& add_file(const std::string& folder, size_t bucket) {
    if (folders_.insert(folder).second) {
      check_partition_count();
    }
    return files_.emplace_back(File{folder, bucket});
  }

  void check_partition_count() const {
    const std::string setting = partition_limit_setting(context_.settings);
    const int64_t limit = context_.settings.integer(setting);
    if (!sink_.partition_values.empty() && std::ssize(folders_) > limit) {
      throw Error(
          ErrorKind::execution, ErrorCode::too_many_dynamic_partitions,
          fmt::format("The insert into table {} makes more than {} dynamic partitions. Check that the "
                      "partition columns come last in the SELECT, or raise {}",
                      table_.qualified_name(), limit, setting));
    }
  }

  const FileSink& sink_;
  const Table& table_;
  const StatementContext& context_;
  size_t task_number_;
  PartitionFiles& partition_files_;
  Evaluator evaluator_;
  std::shared_ptr<const SerDe> serde_;
  std::string extension_;
  size_t spill_above_;

  std::deque<File> files_;
  std::unordered_set<std::string> folders_;
  std::unordered_map<std::string, File*> file_of_key_;
  std::string key_;
  /// Neighbouring rows often go to one file.
  std::string last_key_;
  File* last_file_ = nullptr;
  BatchBuilder held_;
  BatchBuilder block_;
  BlockMaker blocks_;
};

}  // namespace

OperatorPtr make_file_sink(const FileSink& sink, std::span<const ColumnId> input, size_t task_number,
                           PartitionFiles& partition_files, const StatementContext& context) {
  return std::make_unique<FileSinkOperator>(sink, input, task_number, partition_files, context);
}

}  // namespace hq
