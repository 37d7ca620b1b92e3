#include "actors/compiler/analyzer/queries/ordering.hpp"

#include <utility>

#include "actors/compiler/analyzer/queries/aggregation.hpp"
#include "actors/compiler/analyzer/query_error_codes.hpp"

namespace hq {
namespace {

bool has_keys(const ast::Query& query) {
  return !query.order_by.empty() || !query.sort_by.empty() || !query.cluster_by.empty() ||
         !query.distribute_by.empty();
}

SourceRange first_key_range(const ast::Query& query) {
  const ast::SortKeys& sorted = query.order_by.empty() ? query.sort_by : query.order_by;
  const ast::Expressions& spread = query.cluster_by.empty() ? query.distribute_by : query.cluster_by;
  return sorted.empty() ? spread.front()->range : sorted.front().expression->range;
}

void check_combination(const ast::Query& query) {
  const auto refuse = [&](bool both, ErrorCode code, std::string_view message) {
    if (both) {
      throw semantic_error(code, std::string(message), first_key_range(query));
    }
  };
  const bool order = !query.order_by.empty();
  const bool cluster = !query.cluster_by.empty();
  const bool distribute = !query.distribute_by.empty();
  const bool sort = !query.sort_by.empty();
  refuse(cluster && order, query_error::cluster_with_order, "CLUSTER BY cannot go with ORDER BY");
  refuse(cluster && distribute, query_error::cluster_with_distribute,
         "CLUSTER BY cannot go with DISTRIBUTE BY");
  refuse(cluster && sort, query_error::cluster_with_sort, "CLUSTER BY cannot go with SORT BY");
  refuse(order && distribute, query_error::order_with_distribute,
         "ORDER BY cannot go with DISTRIBUTE BY; use SORT BY");
  refuse(order && sort, query_error::order_with_sort, "ORDER BY cannot go with SORT BY");
}

ExprPtr bind_key(const ast::Expression& key, const ExpressionBinder& binder) {
  // An expression over groups is most likely one of the keys, written as GROUP BY wrote it.
  Clause clause = binder.clause();
  clause.aliases = clause.aggregation && !key.as<ast::ColumnRef>() ? AliasUse::fallback : AliasUse::preferred;
  return ExpressionBinder(binder.block(), clause).bind(key);
}

ExprPtr bind_order_key(const ast::Expression& key, const ExpressionBinder& binder) {
  const Settings& settings = binder.analysis().settings();
  if (!is_plain_number(key)) {
    return bind_key(key, binder);
  }
  if (settings.boolean("hive.orderby.position.alias") ||
      settings.boolean("hive.groupby.orderby.position.alias")) {
    return binder.bind(*binder.block().select_list.at_position(key, "ORDER BY"));
  }
  binder.environment().warn(
      "A number in ORDER BY is a constant; set hive.orderby.position.alias=true to make it a position",
      key.range);
  return binder.bind(key);
}

Sort bind_sort(const ast::Query& query, const ExpressionBinder& binder) {
  Sort sort{.total = !query.order_by.empty()};
  for (const ast::SortKey& key : query.order_by) {
    sort.keys.push_back({bind_order_key(*key.expression, binder), !key.descending, key.nulls_first});
  }
  for (const ast::SortKey& key : query.sort_by) {
    sort.keys.push_back({bind_key(*key.expression, binder), !key.descending, key.nulls_first});
  }
  for (const ast::ExpressionPtr& key : query.distribute_by) {
    sort.distribute_by.push_back(bind_key(*key, binder));
  }
  for (const ast::ExpressionPtr& key : query.cluster_by) {
    sort.distribute_by.push_back(bind_key(*key, binder));
    sort.keys.push_back({sort.distribute_by.back()});
  }
  // Under a LIMIT, Hive merges the sorted parts in one reducer.
  sort.total = sort.total || (query.limit && !sort.keys.empty());
  if (sort.total) {
    sort.distribute_by.clear();
  }
  return sort;
}

// The select list's values, and after them those that only sorting needs.
class Outputs {
 public:
  explicit Outputs(Analysis& analysis) : analysis_(analysis) {}

  void add(const ExprPtr& value, const std::string& name) {
    select_.projections.push_back(analysis_.project(value, name));
    if (index_.add(value)) {
      first_places_.push_back(select_.projections.size() - 1);
    }
  }

  std::optional<size_t> find(const ExprPtr& value) const {
    return index_.contains(value) ? std::optional(first_places_[index_.number(value)]) : std::nullopt;
  }

  // Whether `expr` can be computed from the outputs alone.
  bool cover(const ExprPtr& expr) const {
    bool covered = true;
    replace_largest_parts(expr, [&](const ExprPtr& part) {
      const bool known = index_.contains(part);
      covered = covered && (known || !part->is_column());
      return known ? part : nullptr;
    });
    return covered;
  }

  // `expr` over `columns`, which hold the outputs.
  ExprPtr over(std::span<const Column> columns, const ExprPtr& expr) const {
    return replace_largest_parts(expr, [&](const ExprPtr& part) {
      const std::optional<size_t> place = find(part);
      return place ? make_column(columns[*place]) : nullptr;
    });
  }

  const Select& select() const { return select_; }

 private:
  Analysis& analysis_;
  Select select_;
  ExprIndex index_;
  std::vector<size_t> first_places_;
};

PlanPtr first_columns(const PlanPtr& rows, size_t count) {
  if (rows->columns.size() == count) {
    return rows;
  }
  Select select;
  for (size_t i = 0; i < count; ++i) {
    select.projections.push_back({rows->columns[i], make_column(rows->columns[i])});
  }
  return make_plan(std::move(select), {rows});
}

// A value that is selected twice under one name is one column to those who name it, so it is not ambiguous.
Scope output_scope(SelectList& select_list, const Plan& rows) {
  Scope scope;
  const std::span<const SelectColumn> columns = select_list.columns();
  for (size_t i = 0; i < columns.size(); ++i) {
    const size_t namesake = select_list.find(columns[i].name).front();
    const bool repeated =
        columns[i].value->is_column() && same_expr(*columns[namesake].value, *columns[i].value);
    scope.add({columns[i].table, columns[i].name, make_column(rows.columns[repeated ? namesake : i])});
  }
  return scope;
}

}  // namespace

bool has_ordering(const ast::Query& query) {
  return has_keys(query) || query.limit;
}

Ordering bind_ordering(const ast::Query& query, const ExpressionBinder& binder) {
  Ordering ordering;
  if (query.limit) {
    ordering.limit = {static_cast<uint64_t>(query.limit->offset), static_cast<uint64_t>(query.limit->count)};
  }
  if (!has_keys(query)) {
    return ordering;
  }
  check_combination(query);
  ordering.range = first_key_range(query);
  ordering.sort = bind_sort(query, binder);
  return ordering;
}

Relation select_in_order(PlanPtr rows, SelectList& select_list, bool distinct, const Ordering& ordering,
                         Analysis& analysis) {
  Outputs outputs(analysis);
  for (const SelectColumn& column : select_list.columns()) {
    outputs.add(column.value, column.name);
  }
  LogicalOperator sort = ordering.sort.value_or(Sort{});
  for_each_expr(sort, [&](ExprPtr& key) {
    if (outputs.cover(key)) {
      return;
    }
    if (distinct) {
      throw semantic_error(ErrorCode::invalid_table_alias_or_column,
                           "After SELECT DISTINCT, rows can be ordered only by what is selected",
                           ordering.range);
    }
    outputs.add(key, "");
  });

  rows = make_plan(outputs.select(), {std::move(rows)});
  if (distinct) {
    rows = distinct_rows(rows, analysis);
  }
  if (ordering.sort) {
    for_each_expr(sort, [&](ExprPtr& key) { key = outputs.over(rows->columns, key); });
    rows = make_plan(std::move(sort), {rows});
  }
  if (ordering.limit) {
    rows = make_plan(*ordering.limit, {rows});
  }
  rows = first_columns(rows, select_list.columns().size());
  return {rows, output_scope(select_list, *rows)};
}

Relation order_rows(Relation body, const ast::Query& query, const Environment& environment) {
  if (!has_ordering(query)) {
    return body;
  }
  Block block{environment, body.scope, SelectList(body.scope, query.range)};
  ExtraColumns extra;
  const ExpressionBinder binder(block, {.name = "ORDER BY", .extra = &extra, .windows = true});
  for (SelectColumn& column : block.select_list.columns()) {
    binder.bind(column);
  }
  const Ordering ordering = bind_ordering(query, binder);
  return select_in_order(extra.apply(body.plan), block.select_list, false, ordering, environment.analysis);
}

}  // namespace hq
