#pragma once

#include <optional>

#include "actors/compiler/analyzer/expressions/expression_binder.hpp"

// The end of a query: its output columns, DISTINCT, ORDER, SORT, DISTRIBUTE and CLUSTER BY, and LIMIT.
namespace hq {

struct Ordering {
  /// Over the same rows as the select list.
  std::optional<Sort> sort;
  std::optional<Limit> limit;
  /// Of the first key.
  SourceRange range;
};

/// Whether the query has a LIMIT or any of the four BY clauses.
bool has_ordering(const ast::Query& query);

/// The block's select list is bound already.
Ordering bind_ordering(const ast::Query& query, const ExpressionBinder& binder);

/// Computes the bound select list over `rows`, then drops duplicates, sorts and limits.
Relation select_in_order(PlanPtr rows, SelectList& select_list, bool distinct, const Ordering& ordering,
                         Analysis& analysis);

/// Applies the ordering of `query` to a body that has no select list of its own.
Relation order_rows(Relation body, const ast::Query& query, const Environment& environment);

}  // namespace hq
