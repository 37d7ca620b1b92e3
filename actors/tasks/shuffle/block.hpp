#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/batch_builder.hpp"
#include "core/statement_context.hpp"

namespace hq {

class SpillFile;

/// Flat rows that wait for a later stage, in memory or on disk. Copies share them.
class RowBlock {
 public:
  RowBlock() = default;
  /// Rows that someone else accounts for.
  explicit RowBlock(Batch rows) : rows_(std::move(rows)) {}

  size_t rows() const { return rows_.rows; }
  /// What the rows take once they are in memory.
  size_t bytes() const { return bytes_; }
  Batch load() const;

 private:
  friend class BlockMaker;

  /// Without columns, if they are in the file.
  Batch rows_;
  size_t bytes_ = 0;
  std::shared_ptr<Reservation> memory_;
  std::shared_ptr<const SpillFile> file_;
  uint64_t offset_ = 0;
  size_t stored_bytes_ = 0;
};

/// Makes one task's blocks, and puts them on disk while memory is short.
class BlockMaker {
 public:
  BlockMaker(std::vector<Type> types, const StatementContext& context);

  /// Empties the builder.
  RowBlock make(BatchBuilder& builder);
  uint64_t held_bytes() const { return held_bytes_; }
  uint64_t spilled_bytes() const { return spilled_bytes_; }

 private:
  std::vector<Type> types_;
  const StatementContext& context_;
  size_t spill_above_;
  std::shared_ptr<SpillFile> file_;
  uint64_t held_bytes_ = 0;
  uint64_t spilled_bytes_ = 0;
};

uint64_t bytes_in(std::span<const RowBlock> blocks);
/// Loads the blocks, and lets go of their share of the memory budget.
std::vector<Batch> take_rows(std::vector<RowBlock> blocks);

}  // namespace hq
