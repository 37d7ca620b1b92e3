#include "actors/compiler/analyzer/queries/query_block.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "actors/compiler/analyzer/expressions/expression_binder.hpp"
#include "actors/compiler/analyzer/expressions/function_calls.hpp"
#include "actors/compiler/analyzer/expressions/windows.hpp"
#include "actors/compiler/analyzer/queries/aggregation.hpp"
#include "actors/compiler/analyzer/queries/ordering.hpp"
#include "actors/compiler/analyzer/queries/table_functions.hpp"
#include "actors/compiler/analyzer/queries/transform.hpp"
#include "actors/compiler/analyzer/queries/values.hpp"
#include "actors/compiler/analyzer/query_error_codes.hpp"
#include "actors/compiler/analyzer/sources/from_clause.hpp"

namespace hq {
namespace {

bool is_aggregated(const ast::Select& select, const Environment& environment) {
  const auto aggregates = [&](const ast::ExpressionPtr& expression) {
    return expression && contains_aggregate(*expression, environment);
  };
  if (select.group_by || select.having || aggregates(select.qualify)) {
    return true;
  }
  if (select.transform) {
    return std::any_of(select.transform->inputs.begin(), select.transform->inputs.end(), aggregates);
  }
  return std::any_of(select.items.begin(), select.items.end(),
                     [&](const ast::SelectItem& item) { return aggregates(item.expression); });
}

// Clauses are bound in the order in which they apply. The plan from GROUP BY on is built last, since any
// later clause may add an aggregate or a window call.
class QueryBlock {
 public:
  QueryBlock(const ast::Select& select, const Relation& input, const Environment& environment)
      : select_(select),
        over_table_(input.plan->as<TableScan>() != nullptr),
        rows_(input.plan),
        block_{.environment = environment, .scope = input.scope, .windows = select.windows} {}

  Relation analyze(const ast::Query& query) {
    check_window_names(select_.windows);
    const bool table_function =
        select_.items.size() == 1 && is_table_function(*select_.items[0].expression, block_.environment);
    if (!table_function) {
      block_.select_list = SelectList(select_.items, block_.scope, block_.environment.analysis.settings());
    }
    bind_where();
    bind_grouping();
    if (select_.transform || table_function) {
      return order_rows(table_function ? generate_rows() : transform_rows(), query, block_.environment);
    }
    for (SelectColumn& column : block_.select_list.columns()) {
      late_binder("the select list").bind(column);
    }
    block_.select_list.settle_names(over_table_ && !aggregation_ && late_extra_.empty());
    bind_qualify();
    const Ordering ordering = bind_ordering(query, late_binder("ORDER BY"));
    return select_in_order(finish_rows(), block_.select_list, select_.distinct, ordering,
                           block_.environment.analysis);
  }

 private:
  // For the clauses that see windows.
  ExpressionBinder late_binder(std::string_view name, AliasUse aliases = AliasUse::never) {
    return {block_,
            {.name = name,
             .extra = &late_extra_,
             .aggregation = aggregation_ ? &*aggregation_ : nullptr,
             .windows = true,
             .aliases = aliases}};
  }

  void bind_where() {
    if (select_.where) {
      ExtraColumns extra;
      const ExpressionBinder binder(block_, {.name = "WHERE", .extra = &extra, .outer_columns = true});
      const ExprPtr condition = binder.bind_condition(*select_.where);
      rows_ = filter_rows(rows_, condition, extra);
    }
  }

  void bind_grouping() {
    if (!is_aggregated(select_, block_.environment)) {
      return;
    }
    aggregation_.emplace(block_.environment.analysis, *rows_);
    if (select_.group_by) {
      const ExpressionBinder binder(
          block_, {.name = "GROUP BY", .extra = &block_.before_grouping, .aliases = AliasUse::fallback});
      aggregation_->bind_keys(*select_.group_by, binder, block_.select_list);
    }
    if (select_.having) {
      const ExpressionBinder binder(block_, {.name = "HAVING",
                                             .extra = &having_extra_,
                                             .aggregation = &*aggregation_,
                                             .outer_columns = true,
                                             .aliases = AliasUse::fallback});
      having_ = binder.bind_condition(*select_.having);
    }
  }

  void bind_qualify() {
    if (select_.qualify) {
      qualify_ = late_binder("QUALIFY", AliasUse::fallback).bind_condition(*select_.qualify);
    }
  }

  PlanPtr finish_rows() {
    PlanPtr rows = block_.before_grouping.apply(rows_);
    if (aggregation_) {
      rows = aggregation_->apply(rows);
    }
    if (having_) {
      rows = filter_rows(rows, having_, having_extra_);
    }
    // No term of QUALIFY may come before the windows, which would then see fewer rows.
    rows = late_extra_.apply(rows);
    return qualify_ ? filter_rows(rows, qualify_) : rows;
  }

  Relation generate_rows() {
    const ast::SelectItem& item = select_.items.front();
    const SourceRange range = item.expression->range;
    if (select_.group_by || select_.distinct) {
      throw semantic_error(
          query_error::table_function_with_group_by,
          "A table function in the select list cannot go with GROUP BY or DISTINCT; use LATERAL VIEW", range);
    }
    LateralView view = bind_table_function(*item.expression, item.aliases, late_binder("a table function"));
    bind_qualify();
    const std::vector<Column> generated = view.generated;
    return keep_columns(make_plan(std::move(view), {finish_rows()}), generated);
  }

  Relation transform_rows() {
    Script script = bind_transform(*select_.transform, late_binder("TRANSFORM"));
    bind_qualify();
    const PlanPtr rows = make_plan(std::move(script), {finish_rows()});
    return keep_columns(rows, rows->columns);
  }

  Relation keep_columns(const PlanPtr& rows, std::span<const Column> columns) const {
    Relation kept;
    Select select;
    for (const Column& column : columns) {
      select.projections.push_back({column, make_column(column)});
      kept.scope.add({"", column.name, make_column(column)});
    }
    kept.plan = make_plan(std::move(select), {rows});
    return kept;
  }

  const ast::Select& select_;
  bool over_table_;
  PlanPtr rows_;
  Block block_;
  std::optional<Aggregation> aggregation_;
  ExprPtr having_;
  ExtraColumns having_extra_;
  ExprPtr qualify_;
  ExtraColumns late_extra_;
};

}  // namespace

Relation analyze_select(const ast::Select& select, const ast::Query& query, const Environment& environment) {
  const Relation input = select.from ? analyze_from(*select.from, environment)
                                     : Relation{.plan = single_row({}, environment.analysis)};
  // On the heap, since blocks nest as deeply as queries do.
  return std::make_unique<QueryBlock>(select, input, environment)->analyze(query);
}

}  // namespace hq
