#pragma once

#include <memory>
#include <span>
#include <vector>

#include "actors/tasks/shuffle/block.hpp"
#include "serde/serde.hpp"

namespace hq {

/// A file that is being written. Its rows go to the writer, or wait in blocks until the file is finished.
class SinkFile {
 public:
  SinkFile(std::shared_ptr<const SerDe> serde, std::unique_ptr<RecordWriter> writer)
      : serde_(std::move(serde)), writer_(std::move(writer)) {}

  /// Whether further rows should come as blocks: they must not overtake those that wait.
  bool takes_blocks(bool is_memory_short) const {
    return !waiting_.empty() || (is_memory_short && writer_->keeps_rows());
  }
  void add(RowBlock block) { waiting_.push_back(std::move(block)); }
  RecordWriter& writer() { return *writer_; }
  void finish(const StatementContext& context);

 private:
  /// The writer refers to it, and may outlive the task that made it.
  std::shared_ptr<const SerDe> serde_;
  std::unique_ptr<RecordWriter> writer_;
  std::vector<RowBlock> waiting_;
};

}  // namespace hq
