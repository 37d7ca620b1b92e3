#include "actors/tasks/sink/file_sink.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <unordered_map>
#include <unordered_set>

#include "actors/messages/partition_name.hpp"
#include "actors/messages/row_format.hpp"
#include "core/functions/evaluator.hpp"
#include "serde/serde.hpp"

namespace hq {
namespace {

/// A task with more files than this holds batches back, and then opens one file at a time. So descriptors
/// and buffers stay few, and each file still gets many rows at once.
constexpr size_t most_open_files = 32;
constexpr size_t most_held_batches = 128;

std::vector<ExprPtr> sink_expressions(const FileSink& sink) {
  std::vector<ExprPtr> expressions = sink.values;
  expressions.insert(expressions.end(), sink.partition_values.begin(), sink.partition_values.end());
  if (sink.bucket) {
    expressions.push_back(sink.bucket);
  }
  return expressions;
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
                   const StatementContext& context)
      : sink_(sink),
        table_(*sink.destination.table),
        context_(context),
        task_number_(task_number),
        evaluator_(sink_expressions(sink), input, context),
        serde_(make_serde(row_format_of(table_, table_.storage))),
        extension_(serde_->file_extension(context.settings)) {}

  void push(const Batch& batch) override {
    Batch rows = evaluator_.evaluate(batch);
    const std::vector<Vector> keys(rows.columns.begin() + std::ssize(sink_.values), rows.columns.end());
    rows.columns.resize(sink_.values.size());
    if (keys.empty()) {
      file_for(keys, 0).writer->write(rows);
      return;
    }
    assign_rows(keys, rows.rows);
    held_.push_back(std::move(rows));
    if (files_.size() <= most_open_files || held_.size() >= most_held_batches) {
      write_held();
    }
  }

  void finish() override {
    write_held();
    for (File& file : files_) {
      context_.throw_if_cancelled();
      file.writer->finish();
      file.writer.reset();
    }
  }

 private:
  /// The rows of one held batch that go to a file end here in its `rows`.
  struct Run {
    size_t batch;
    size_t end;
  };

  struct File {
    std::unique_ptr<RecordWriter> writer;
    std::vector<uint32_t> rows;
    std::vector<Run> runs;
  };

  void assign_rows(std::span<const Vector> keys, size_t count) {
    for (size_t row = 0; row < count; ++row) {
      File& file = file_for(keys, row);
      if (file.runs.empty() || file.runs.back().batch != held_.size()) {
        file.runs.push_back({held_.size(), 0});
      }
      file.rows.push_back(static_cast<uint32_t>(row));
      file.runs.back().end = file.rows.size();
    }
  }

  void write_held() {
    for (File& file : files_) {
      size_t begin = 0;
      for (const Run& run : file.runs) {
        file.writer->write_rows(held_[run.batch], std::span(file.rows).subspan(begin, run.end - begin));
        begin = run.end;
      }
      file.rows.clear();
      file.runs.clear();
      if (begin > 0 && files_.size() > most_open_files) {
        file.rows.shrink_to_fit();
        file.writer->pause();
      }
    }
    held_.clear();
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
      append_to_key(file_number(keys, row));
    }
    if (last_file_ == nullptr || key_ != last_key_) {
      File*& file = file_of_key_[key_];
      if (file == nullptr) {
        file = &create_file(folder_for(keys, row), file_number(keys, row));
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

  size_t file_number(std::span<const Vector> keys, size_t row) const {
    return sink_.bucket ? static_cast<size_t>(keys.back().at<int64_t>(row)) : task_number_;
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

  File& create_file(const std::string& folder, size_t number) {
    if (folders_.insert(folder).second) {
      check_partition_count();
      file_system_for(folder).make_folders(folder);
    }
    const std::string path = child_path(folder, fmt::format("{:06}_0{}", number, extension_));
    File& file = files_.emplace_back(File{serde_->make_writer(make_file_byte_sink(path), context_)});
    if (files_.size() > most_open_files) {
      file.writer->pause();
    }
    return file;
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
  Evaluator evaluator_;
  std::unique_ptr<const SerDe> serde_;
  std::string extension_;

  std::deque<File> files_;
  std::unordered_set<std::string> folders_;
  std::unordered_map<std::string, File*> file_of_key_;
  std::string key_;
  /// Neighbouring rows often go to one file.
  std::string last_key_;
  File* last_file_ = nullptr;
  std::vector<Batch> held_;
};

}  // namespace

OperatorPtr make_file_sink(const FileSink& sink, std::span<const ColumnId> input, size_t task_number,
                           const StatementContext& context) {
  return std::make_unique<FileSinkOperator>(sink, input, task_number, context);
}

}  // namespace hq
