#include "actors/compiler/analyzer/queries/aggregation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "actors/compiler/analyzer/expressions/expression_binder.hpp"
#include "actors/compiler/analyzer/queries/grouping_sets.hpp"
#include "actors/compiler/analyzer/query_error_codes.hpp"
#include "core/functions/registry.hpp"

namespace hq {
namespace {

bool any_aggregate(const ast::Expressions& expressions, const Environment& environment) {
  return std::any_of(expressions.begin(), expressions.end(), [&](const ast::ExpressionPtr& expression) {
    return contains_aggregate(*expression, environment);
  });
}

bool any_aggregate(const ast::Window& window, const Environment& environment) {
  return any_aggregate(window.partition_by, environment) ||
         std::any_of(window.order_by.begin(), window.order_by.end(), [&](const ast::SortKey& key) {
           return contains_aggregate(*key.expression, environment);
         });
}

}  // namespace

Aggregation::Aggregation(Analysis& analysis, const Plan& input)
    : analysis_(analysis), input_(id_set_of(input.columns)) {}

size_t Aggregation::add_key(const ast::Expression& key, const ExpressionBinder& binder,
                            SelectList& select_list) {
  const Settings& settings = analysis_.settings();
  const bool positions = is_plain_number(key) && (settings.boolean("hive.groupby.position.alias") ||
                                                  settings.boolean("hive.groupby.orderby.position.alias"));
  if (is_plain_number(key) && !positions) {
    has_number_key_ = true;
    binder.environment().warn(
        "A number in GROUP BY is a constant; set hive.groupby.position.alias=true to make it a position",
        key.range);
  }
  const ExprPtr expr = positions ? binder.bind(*select_list.at_position(key, "GROUP BY")) : binder.bind(key);
  if (key_index_.add(expr)) {
    group_by_.keys.push_back(analysis_.project(expr));
  }
  return key_index_.number(expr);
}

void Aggregation::bind_keys(const ast::GroupBy& clause, const ExpressionBinder& binder,
                            SelectList& select_list) {
  for (const ast::ExpressionPtr& key : clause.keys) {
    add_key(*key, binder, select_list);
  }
  if (clause.kind != ast::GroupBy::Kind::plain) {
    bind_sets(clause, binder, select_list);
    grouping_id_ = analysis_.new_column(TypeKind::bigint, "grouping__id");
  }
}

void Aggregation::bind_sets(const ast::GroupBy& clause, const ExpressionBinder& binder,
                            SelectList& select_list) {
  const size_t listed_keys = group_by_.keys.size();
  std::vector<std::vector<size_t>> sets;
  for (const ast::Expressions& set : clause.sets) {
    std::vector<size_t>& places = sets.emplace_back();
    for (const ast::ExpressionPtr& key : set) {
      places.push_back(add_key(*key, binder, select_list));
      if (listed_keys > 0 && places.back() >= listed_keys) {
        throw semantic_error(query_error::set_member_not_a_key,
                             "Each expression in GROUPING SETS must also be listed after GROUP BY",
                             key->range);
      }
    }
  }
  const size_t keys = group_by_.keys.size();
  if (keys > max_grouping_keys) {
    throw semantic_error(query_error::too_many_grouping_keys,
                         fmt::format("Grouping sets take at most {} keys", max_grouping_keys), clause.range);
  }
  if (clause.kind == ast::GroupBy::Kind::rollup) {
    sets_ = rollup_ids(keys);
  } else if (clause.kind == ast::GroupBy::Kind::cube) {
    sets_ = cube_ids(keys, clause.range);
  } else {
    // A set that is listed twice counts once, as in Hive.
    std::set<uint64_t> ids;
    for (const std::vector<size_t>& places : sets) {
      ids.insert(grouping_id(places, keys));
    }
    sets_.assign(ids.begin(), ids.end());
  }
}

ExprPtr Aggregation::add(AggregateCall call) {
  const ExprPtr signature =
      call_signature(call.function + (call.distinct ? " distinct" : ""), call.arguments);
  if (aggregate_index_.add(signature)) {
    call.column = analysis_.new_column(call.column.type);
    group_by_.aggregates.push_back(std::move(call));
  }
  return make_column(group_by_.aggregates[aggregate_index_.number(signature)].column);
}

void Aggregation::note_mention(const Expr& column, SourceRange range) {
  for (const ColumnId id : columns_of(column)) {
    mentions_[id] = range;
  }
}

Error Aggregation::not_a_key(const Expr& column) const {
  const auto mention = mentions_.find(column.column);
  return semantic_error(
      ErrorCode::not_in_group_by,
      fmt::format("Expression not in GROUP BY key '{}': {}", column.name,
                  has_number_key_ ? "set hive.groupby.position.alias=true to group by position"
                                  : "add it to GROUP BY, or use it inside an aggregate"),
      mention == mentions_.end() ? Position() : mention->second);
}

ExprPtr Aggregation::with_key_terms_replaced(const Expr& expr) const {
  if (!expr.is_call("and") && !expr.is_call("or")) {
    return nullptr;
  }
  const auto same = [](const ExprPtr& a, const ExprPtr& b) { return same_expr(*a, *b); };
  for (const Projection& key : group_by_.keys) {
    const auto run = std::ranges::search(expr.arguments, key.expr->arguments, same);
    if (key.expr->is_call(expr.name) && !run.empty()) {
      std::vector<ExprPtr> terms(expr.arguments.begin(), run.begin());
      terms.push_back(make_column(key.column));
      terms.insert(terms.end(), run.end(), expr.arguments.end());
      return with_arguments(expr, std::move(terms));
    }
  }
  return nullptr;
}

ExprPtr Aggregation::over_groups(const ExprPtr& expr) const {
  // A constant key is NULL in the sets that leave it out. Within a larger expression it is just a constant.
  if (expr->is_constant() && !sets_.empty() && is_key(expr)) {
    return make_column(group_by_.keys[key_index_.number(expr)].column);
  }
  return replace_largest_parts(expr, [&](const ExprPtr& part) -> ExprPtr {
    if (is_key(part)) {
      return make_column(group_by_.keys[key_index_.number(part)].column);
    }
    if (const ExprPtr shorter = with_key_terms_replaced(*part)) {
      return over_groups(shorter);
    }
    if (part->is_column() && input_.contains(part->column)) {
      throw not_a_key(*part);
    }
    return nullptr;
  });
}

ExprPtr Aggregation::grouping_id_column(SourceRange range) const {
  if (sets_.empty()) {
    throw semantic_error(ErrorCode::not_in_group_by, "GROUPING__ID needs GROUPING SETS, ROLLUP or CUBE",
                         range);
  }
  return make_column(grouping_id_);
}

ExprPtr Aggregation::grouping(std::span<const ExprPtr> keys, SourceRange range) const {
  if (keys.empty() ||
      !std::all_of(keys.begin(), keys.end(), [&](const ExprPtr& key) { return is_key(key); })) {
    throw semantic_error("grouping() takes one or more of the GROUP BY keys", range);
  }
  if (sets_.empty()) {
    return make_bigint(0);
  }
  ExprPtr bits;
  for (const ExprPtr& key : keys) {
    const auto shift = static_cast<int32_t>(group_by_.keys.size() - 1 - key_index_.number(key));
    const ExprPtr shifted = analysis_.call("shiftright", {make_column(grouping_id_), make_int(shift)});
    const ExprPtr bit = analysis_.call("&", {shifted, make_bigint(1)});
    bits = bits ? analysis_.call("|", {analysis_.call("shiftleft", {bits, make_int(1)}), bit}) : bit;
  }
  return bits;
}

PlanPtr Aggregation::apply(PlanPtr input) const {
  return sets_.empty() ? make_plan(group_by_, {std::move(input)})
                       : group_by_sets(std::move(input), group_by_, sets_, grouping_id_, analysis_);
}

bool contains_aggregate(const ast::Expression& expression, const Environment& environment) {
  if (const auto* call = expression.as<ast::Call>()) {
    const bool own = call->window ? any_aggregate(*call->window, environment)
                                  : builtin_functions().aggregate(
                                        environment.function_name(call->name, expression.range)) != nullptr;
    return own || any_aggregate(call->arguments, environment);
  }
  if (const auto* cast = expression.as<ast::Cast>()) {
    return contains_aggregate(*cast->operand, environment);
  }
  if (const auto* access = expression.as<ast::FieldAccess>()) {
    return contains_aggregate(*access->operand, environment);
  }
  const auto* subquery = expression.as<ast::Subquery>();
  return subquery && subquery->operand && contains_aggregate(*subquery->operand, environment);
}

PlanPtr distinct_rows(const PlanPtr& input, Analysis& analysis) {
  GroupBy group_by;
  for (const Column& column : input->columns) {
    group_by.keys.push_back(analysis.project(make_column(column)));
  }
  return make_plan(std::move(group_by), {input});
}

}  // namespace hq
