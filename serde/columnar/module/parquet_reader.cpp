#include <arrow/buffer.h>
#include <arrow/io/interfaces.h>
#include <arrow/util/key_value_metadata.h>
#include <parquet/file_reader.h>
#include <parquet/metadata.h>

#include <algorithm>

#include "serde/columnar/module/formats.hpp"
#include "serde/columnar/module/parquet_assembly.hpp"
#include "serde/columnar/module/parquet_skipping.hpp"
#include "serde/columnar/parquet_batches.hpp"
#include "serde/columnar/parquet_values.hpp"

namespace hq {
namespace {

class ArrowInput : public arrow::io::RandomAccessFile {
 public:
  ArrowInput(std::unique_ptr<InputFile> file, uint64_t size)
      : file_(std::move(file)), size_(static_cast<int64_t>(size)) {}

  arrow::Status Close() override { return arrow::Status::OK(); }
  bool closed() const override { return false; }
  arrow::Result<int64_t> GetSize() override { return size_; }
  arrow::Result<int64_t> Tell() const override { return position_; }

  arrow::Status Seek(int64_t position) override {
    position_ = position;
    return arrow::Status::OK();
  }

  arrow::Result<int64_t> Read(int64_t count, void* out) override {
    const auto read = static_cast<int64_t>(
        file_->read(static_cast<uint64_t>(position_), {static_cast<char*>(out), static_cast<size_t>(count)}));
    position_ += read;
    return read;
  }

  arrow::Result<std::shared_ptr<arrow::Buffer>> Read(int64_t count) override {
    ARROW_ASSIGN_OR_RAISE(auto buffer, arrow::AllocateResizableBuffer(std::min(count, size_)));
    ARROW_ASSIGN_OR_RAISE(const int64_t read, Read(buffer->size(), buffer->mutable_data()));
    ARROW_RETURN_NOT_OK(buffer->Resize(read));
    return std::shared_ptr<arrow::Buffer>(std::move(buffer));
  }

 private:
  std::unique_ptr<InputFile> file_;
  int64_t size_;
  int64_t position_ = 0;
};

/// Where a row group's first page is. Some writers leave the group's own offset out or get it wrong.
int64_t first_byte_of(const parquet::RowGroupMetaData& group) {
  const auto chunk = group.ColumnChunk(0);
  const bool has_dictionary = chunk->has_dictionary_page() && chunk->dictionary_page_offset() > 0;
  return has_dictionary ? chunk->dictionary_page_offset() : chunk->data_page_offset();
}

void collect_leaves(const ParquetNode& node, std::vector<const ParquetNode*>& leaves) {
  if (node.children.empty()) {
    leaves.push_back(&node);
  }
  for (const ParquetNode& child : node.children) {
    collect_leaves(child, leaves);
  }
}

class ParquetFile : public ParquetBatches {
 public:
  ParquetFile(std::unique_ptr<InputFile> file, uint64_t size) {
    parquet::ReaderProperties properties;
    properties.set_page_checksum_verification(true);
    file_ = parquet::ParquetFileReader::Open(std::make_shared<ArrowInput>(std::move(file), size), properties);
    metadata_ = file_->metadata();
    nodes_ = read_parquet_schema(*metadata_->schema(), writes_int96_as_instant(metadata_->created_by()));
    for (const ParquetNode& node : nodes_) {
      fields_.push_back({node.name, node.type});
    }
    for (int group = 0; group < metadata_->num_row_groups(); ++group) {
      const auto row_group = metadata_->RowGroup(group);
      add_group(row_group->num_rows() > 0 ? first_byte_of(*row_group) : 0, row_group->num_rows(), size);
    }
  }

  const std::vector<Field>& fields() const override { return fields_; }
  uint64_t rows() const override { return static_cast<uint64_t>(metadata_->num_rows()); }

  std::optional<std::string> writer_zone() const override {
    const auto& entries = metadata_->key_value_metadata();
    const int place = entries ? entries->FindKey("writer.time.zone") : -1;
    return place < 0 ? std::nullopt : std::optional(entries->value(place));
  }

  Vector read(size_t place) override {
    const ParquetNode& node = nodes_[wanted_fields()[place]];
    FieldCursor& cursor = cursors_[place];
    if (cursor.columns.empty()) {
      std::vector<const ParquetNode*> leaves;
      collect_leaves(node, leaves);
      for (const ParquetNode* leaf : leaves) {
        cursor.columns.push_back(make_parquet_column(group_->Column(leaf->first_column), leaf->type));
      }
    }
    std::vector<ColumnRun> runs;
    for (const auto& column : cursor.columns) {
      if (cursor.row < batch_begin()) {
        column->skip(batch_begin() - cursor.row);
      }
      runs.push_back(column->read(batch_rows()));
    }
    cursor.row = batch_begin() + batch_rows();
    return assemble(node, runs, batch_rows());
  }

 private:
  /// A field's columns are fetched when a batch first needs them, and skip the batches that do not.
  struct FieldCursor {
    std::vector<std::unique_ptr<ParquetColumn>> columns;
    size_t row = 0;
  };

  bool may_pass(size_t group, const ColumnTest& test) override {
    return hq::may_pass(*file_, static_cast<int>(group), nodes_[test.field], test);
  }

  void open_group(size_t group) override {
    cursors_.clear();
    cursors_.resize(wanted_fields().size());
    group_ = file_->RowGroup(static_cast<int>(group));
  }

  std::unique_ptr<parquet::ParquetFileReader> file_;
  std::shared_ptr<parquet::FileMetaData> metadata_;
  std::vector<ParquetNode> nodes_;
  std::vector<Field> fields_;
  std::shared_ptr<parquet::RowGroupReader> group_;
  std::vector<FieldCursor> cursors_;
};

}  // namespace

std::unique_ptr<ColumnarFile> open_parquet(std::unique_ptr<InputFile> file, uint64_t size) {
  return std::make_unique<ParquetFile>(std::move(file), size);
}

}  // namespace hq
