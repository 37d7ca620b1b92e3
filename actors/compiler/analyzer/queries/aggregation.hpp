#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "actors/compiler/analyzer/analysis.hpp"
#include "actors/compiler/analyzer/expressions/expr_index.hpp"
#include "parser/ast/query.hpp"

namespace hq {

class ExpressionBinder;
class SelectList;

/// The keys and aggregates of one query block, gathered while its clauses are bound.
class Aggregation {
 public:
  Aggregation(Analysis& analysis, const Plan& input);

  /// Comes first. `binder` binds over the input.
  void bind_keys(const ast::GroupBy& clause, const ExpressionBinder& binder, SelectList& select_list);

  /// The column of an aggregate. `call.column` gives only the type.
  ExprPtr add(AggregateCall call);

  bool has_sets() const { return !sets_.empty(); }
  bool is_key(const ExprPtr& expr) const { return key_index_.contains(expr); }
  /// Tells where a column of the input is named, for the error of `over_groups`.
  void note_mention(const Expr& column, SourceRange range);
  /// `expr` with its keys replaced by their columns. Throws if it reads the input in any other way.
  ExprPtr over_groups(const ExprPtr& expr) const;

  /// GROUPING__ID.
  ExprPtr grouping_id_column(SourceRange range) const;
  /// `grouping(keys)`, for keys over the input.
  ExprPtr grouping(std::span<const ExprPtr> keys, SourceRange range) const;

  PlanPtr apply(PlanPtr input) const;

 private:
  size_t add_key(const ast::Expression& key, const ExpressionBinder& binder, SelectList& select_list);
  void bind_sets(const ast::GroupBy& clause, const ExpressionBinder& binder, SelectList& select_list);
  Error not_a_key(const Expr& column) const;
  /// ANDs and ORs are flat, so a key may be a run of another's terms. Null if no key is.
  ExprPtr with_key_terms_replaced(const Expr& expr) const;

  Analysis& analysis_;
  ColumnSet input_;
  GroupBy group_by_;
  ExprIndex key_index_;
  ExprIndex aggregate_index_;
  /// Empty for a plain GROUP BY.
  std::vector<uint64_t> sets_;
  Column grouping_id_;
  bool has_number_key_ = false;
  std::unordered_map<ColumnId, SourceRange> mentions_;
};

/// Whether it calls an aggregate of its own query block, outside any window.
bool contains_aggregate(const ast::Expression& expression, const Environment& environment);

/// Groups by every column, which keeps one of each row. The columns get new ids.
PlanPtr distinct_rows(const PlanPtr& input, Analysis& analysis);

}  // namespace hq
