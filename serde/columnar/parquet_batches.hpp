#pragma once

#include <algorithm>
#include <vector>

#include "core/error.hpp"
#include "serde/columnar/module_interface.hpp"

namespace hq {

/// The way through a Parquet file's row groups and their batches, whoever decodes the columns.
class ParquetBatches : public ColumnarFile {
 public:
  void start(const ColumnarRequest& request) final {
    request_ = request;
    next_group_ = batch_begin_ = batch_rows_ = group_rows_ = 0;
    offset_ = request.begin;
  }

  size_t next() final {
    batch_begin_ += batch_rows_;
    if (batch_begin_ == group_rows_) {
      open_next_group();
    }
    batch_rows_ = std::min(request_.batch_rows, group_rows_ - batch_begin_);
    return batch_rows_;
  }

  uint64_t offset() const final { return offset_; }

 protected:
  /// Call it for each row group in turn. `first_byte` is where the group's first page starts.
  void add_group(int64_t first_byte, int64_t rows, uint64_t file_size) {
    if (rows < 0 || (rows > 0 && static_cast<uint64_t>(first_byte) >= file_size)) {
      throw execution_error("a row group lies outside the file");
    }
    groups_.push_back({static_cast<uint64_t>(first_byte), static_cast<size_t>(rows)});
  }

  virtual bool may_pass(size_t group, const ColumnTest& test) = 0;
  virtual void open_group(size_t group) = 0;

  const std::vector<size_t>& wanted_fields() const { return request_.fields; }
  /// Within its row group.
  size_t batch_begin() const { return batch_begin_; }
  size_t batch_rows() const { return batch_rows_; }

 private:
  struct Group {
    uint64_t first_byte;
    size_t rows;
  };

  void open_next_group() {
    batch_begin_ = group_rows_ = 0;
    while (group_rows_ == 0 && next_group_ < groups_.size()) {
      const size_t group = next_group_++;
      const auto [first_byte, rows] = groups_[group];
      if (rows > 0 && first_byte >= request_.begin && first_byte < request_.end &&
          std::ranges::all_of(
              request_.tests, [&](const ColumnTest& test) { return may_pass(group, test); })) {
        open_group(group);
        group_rows_ = rows;
        offset_ = first_byte;
      }
    }
  }

  std::vector<Group> groups_;
  ColumnarRequest request_;
  size_t next_group_ = 0;
  uint64_t offset_ = 0;
  size_t group_rows_ = 0;
  size_t batch_begin_ = 0;
  size_t batch_rows_ = 0;
};

}  // namespace hq
