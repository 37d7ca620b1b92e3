#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/batch.hpp"
#include "core/expr.hpp"
#include "core/statement_context.hpp"

namespace hq {

/// Computes expressions a batch at a time, each common part once. One task owns it.
class Evaluator {
 public:
  /// `input` names the columns of the batches to come. `context` outlives the evaluator.
  Evaluator(std::span<const ExprPtr> expressions, std::span<const ColumnId> input,
            const StatementContext& context);
  Evaluator(Evaluator&&) noexcept;
  ~Evaluator();

  /// One column an expression. A bare column is passed on as it is.
  Batch evaluate(const Batch& batch);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Finds the rows for which a condition is TRUE. Later terms of an AND see only the rows that are left.
class Predicate {
 public:
  Predicate(const ExprPtr& condition, std::span<const ColumnId> input, const StatementContext& context);
  Predicate(Predicate&&) noexcept;
  ~Predicate();

  /// Ascending. Columns that the condition does not read are not touched, and may be empty vectors.
  Selection select(const Batch& batch);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The value of an expression that reads no column.
Value evaluate_constant(const ExprPtr& expr, const StatementContext& context);

}  // namespace hq
