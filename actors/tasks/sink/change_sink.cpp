#include "actors/tasks/sink/change_sink.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <utility>

#include "actors/messages/row_changes.hpp"
#include "actors/messages/row_format.hpp"
#include "actors/messages/serde_columns.hpp"
#include "actors/messages/table_parts.hpp"
#include "core/functions/evaluator.hpp"
#include "serde/columnar/columnar_serde.hpp"
#include "serde/editing/file_editor.hpp"
#include "serde/late_sync.hpp"

namespace hq {
namespace {

/// How a scan reads the files of a partition. Throws if it would not see the updated columns as the table's.
StorageDescriptor storage_as_read(const Table& table, const Partition& partition,
                                  std::span<const size_t> updated) {
  StorageDescriptor storage =
      follows_table_schema(table, partition.storage) ? table.storage : partition.storage;
  storage.location = partition.storage.location;
  if (is_read_with_table_columns(storage.format)) {
    storage.columns = table.storage.columns;
  }
  for (const size_t place : updated) {
    const TableColumn& column = table.storage.columns[place];
    if (place >= storage.columns.size() || storage.columns[place].type != column.type) {
      throw execution_error(
          fmt::format("Cannot update column {} in partition {}, which lacks it or has it in another type. "
                      "ALTER TABLE ... CASCADE changes the columns of partitions too",
                      column.name, partition_label(table, partition.values)));
    }
  }
  return storage;
}

class ChangeSink final : public Operator {
 public:
  ChangeSink(const FileSink& sink, std::span<const ColumnId> input, size_t task_number,
             const StatementContext& context)
      : destination_(sink.destination),
        changes_(*sink.destination.changes),
        task_number_(task_number),
        context_(context),
        evaluator_(sink.values, input, context) {}

  void push(const Batch& batch) override {
    const Batch all = evaluator_.evaluate(batch);
    const Batch values{{all.columns.begin() + change_column::first_value, all.columns.end()}, all.rows};
    for (size_t row = 0; row < all.rows; ++row) {
      turn_to(all.columns[change_column::file].at<StringRef>(row).view());
      const int64_t place = all.columns[change_column::row].at<int64_t>(row);
      const auto action = static_cast<RowAction>(all.columns[change_column::action].at<int64_t>(row));
      if (!is_first_change(place) || action == RowAction::keep) {
        continue;
      }
      FileEditor& editor = editor_ ? *editor_ : start_copy();
      editor.keep(static_cast<uint64_t>(place - std::exchange(next_unedited_, place + 1)));
      action == RowAction::update ? editor.update(values, row) : editor.remove();
    }
  }

  void finish() override { finish_copy(); }

 private:
  void turn_to(std::string_view file) {
    if (file != file_) {
      finish_copy();
      file_ = file;
      last_row_ = -1;
      next_unedited_ = 0;
    }
  }

  bool is_first_change(int64_t row) {
    if (row < last_row_) {
      throw internal_error("The changed rows of a file are out of order");
    }
    if (row == last_row_ && changes_.checks_cardinality) {
      throw execution_error(fmt::format(
          "Cardinality violation in MERGE: a row of table {} matches more than one row of the source",
          destination_.table->qualified_name()));
    }
    return std::exchange(last_row_, row) != row;
  }

  StorageDescriptor storage_of(const FileVersion& version) const {
    const Table& table = *destination_.table;
    if (table.partition_keys.empty()) {
      return table.storage;
    }
    const auto partition = changes_.partitions.find(version.partition);
    if (partition == changes_.partitions.end()) {
      throw execution_error(fmt::format("Another session added a partition to {} while this statement ran",
                                        table.qualified_name()));
    }
    return storage_as_read(table, *partition->second, changes_.columns);
  }

  FileEditor& start_copy() {
    const FileVersion version = FileVersion::parse(file_);
    const StorageDescriptor storage = storage_of(version);
    request_ = {row_format_of(*destination_.table, storage), version.unchanged_file(storage.location),
                changes_.columns};
    keeps_empty_file_ = storage.bucketing.count > 0 || version.rest_of_path.empty();
    copy_ = child_path(destination_.staging, fmt::format("{}-{}", task_number_, copies_++));
    serde_ = make_serde(request_.format);
    std::unique_ptr<ByteSink> output = make_unsynced_file_sink(copy_);
    // A private file stays private. Some file systems have no modes, so a failure is no error.
    ::chmod(copy_.c_str(), request_.file.permissions | S_IRUSR | S_IWUSR);
    editor_ = serde_->make_editor(request_, std::move(output), context_);
    return *editor_;
  }

  void finish_copy() {
    if (!editor_) {
      return;
    }
    const bool has_content = editor_->finish();
    editor_.reset();
    if (!has_content && !keeps_empty_file_) {
      file_system_for(copy_).remove_tree(copy_);
    }
    const std::unique_ptr<ByteSink> note =
        make_unsynced_file_sink(copy_ + std::string(replacement_note_ending));
    note->write(file_);
    note->finish();
  }

  const Destination& destination_;
  const RowChanges& changes_;
  size_t task_number_;
  const StatementContext& context_;
  Evaluator evaluator_;
  size_t copies_ = 0;

  // Of the file that the latest row is from.
  std::string file_;
  int64_t last_row_ = -1;
  int64_t next_unedited_ = 0;
  /// Hive takes a folder's n-th file for bucket n, and a location must not vanish.
  bool keeps_empty_file_ = false;
  std::string copy_;
  EditRequest request_;
  std::unique_ptr<const SerDe> serde_;
  /// Null until a row changes.
  std::unique_ptr<FileEditor> editor_;
};

}  // namespace

OperatorPtr make_change_sink(const FileSink& sink, std::span<const ColumnId> input, size_t task_number,
                             const StatementContext& context) {
  return std::make_unique<ChangeSink>(sink, input, task_number, context);
}

}  // namespace hq
