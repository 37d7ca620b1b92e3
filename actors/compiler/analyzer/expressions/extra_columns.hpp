#pragma once

#include <vector>

#include "actors/compiler/analyzer/analysis.hpp"
#include "actors/compiler/analyzer/expressions/expr_index.hpp"

namespace hq {

/// The subqueries and window calls of a clause. Its expressions read each as a column, which a join or a
/// Window operator adds to the rows beforehand.
class ExtraColumns {
 public:
  void add_subquery(Join join, PlanPtr subquery);

  /// The column of `call` over `window`, which has no calls. `call.column` gives only the type.
  ExprPtr add_window_call(Window window, WindowCall call, Analysis& analysis);

  bool empty() const { return steps_.empty(); }
  /// Whether `expr` reads one of the added columns.
  bool needed_by(const Expr& expr) const { return first_step_for(expr) > 0; }

  /// `input` with the columns added.
  PlanPtr apply(PlanPtr input) const;

 private:
  struct Step {
    LogicalOperator op;
    /// Null for a window.
    PlanPtr subquery;
  };

  /// How many steps must come before `expr` can be computed.
  size_t first_step_for(const Expr& expr) const;

  std::vector<Step> steps_;
  std::unordered_map<ColumnId, size_t> step_of_column_;
  ExprIndex windows_;
  /// By number in `windows_`: the last step with these keys.
  std::vector<size_t> window_steps_;
  ExprIndex calls_;
  std::vector<ExprPtr> call_columns_;
};

/// The rows of `input` that meet `condition`. Terms that need no extra column are applied first.
PlanPtr filter_rows(PlanPtr input, const ExprPtr& condition, const ExtraColumns& extra = {});

}  // namespace hq
