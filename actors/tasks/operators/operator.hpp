#pragma once

#include <memory>
#include <span>

#include "core/batch.hpp"
#include "core/expr.hpp"
#include "core/statement_context.hpp"

namespace hq {

/// The bytes that an operator holds now, and those that it has put on disk so far.
struct Footprint {
  uint64_t memory = 0;
  uint64_t spilled = 0;
};

/// One task's instance of an operator. It gets batches by direct calls and pushes its own to the next.
class Operator {
 public:
  virtual ~Operator() = default;

  /// `batch` has at least one row.
  virtual void push(const Batch& batch) = 0;
  /// The source has given all of one split. Where the plan brings all rows of a key together in one split,
  /// an operator pushes what it holds now. It is passed along.
  virtual void end_split() {}
  /// No more input comes: push what is held back. The task calls this on each operator in turn, from the
  /// sources on, so it is not passed along. After a failure the operator is destroyed without it.
  virtual void finish() {}
  /// False once further input would change nothing, as after a LIMIT.
  virtual bool wants_more() const { return true; }
  virtual Footprint footprint() const { return {}; }
};

using OperatorPtr = std::unique_ptr<Operator>;

/// An operator's place in its task. `next` and `context` outlive the operator; the spans do not.
struct OperatorSite {
  std::span<const ColumnId> input;
  std::span<const ColumnId> output;
  Operator& next;
  const StatementContext& context;
};

/// An operator that is not the end of its pipeline.
class PassingOperator : public Operator {
 public:
  explicit PassingOperator(Operator& next) : next_(next) {}
  void end_split() override { next_.end_split(); }
  bool wants_more() const override { return next_.wants_more(); }

 protected:
  void emit(const Batch& batch) {
    if (batch.rows > 0) {
      next_.push(batch);
    }
  }

 private:
  Operator& next_;
};

}  // namespace hq
