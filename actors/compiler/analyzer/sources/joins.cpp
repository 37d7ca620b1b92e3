#include "actors/compiler/analyzer/sources/joins.hpp"

#include <fmt/core.h>

#include <unordered_set>
#include <utility>

#include "actors/compiler/analyzer/expressions/expression_binder.hpp"
#include "actors/compiler/analyzer/expressions/unsafe_comparisons.hpp"
#include "core/spelling.hpp"

namespace hq {
namespace {

JoinKind kind_of(ast::JoinKind kind) {
  switch (kind) {
    case ast::JoinKind::left_outer:
      return JoinKind::left_outer;
    case ast::JoinKind::right_outer:
      return JoinKind::right_outer;
    case ast::JoinKind::full_outer:
      return JoinKind::full_outer;
    case ast::JoinKind::left_semi:
      return JoinKind::semi;
    case ast::JoinKind::inner:
    case ast::JoinKind::cross:
      break;
  }
  return JoinKind::inner;
}

const ScopeColumn& using_column(const Scope& scope, const ast::Name& name, std::string_view side) {
  const ScopeColumn* column = scope.find("", name);
  if (!column) {
    throw semantic_error(ErrorCode::invalid_column,
                         fmt::format("Invalid column reference '{}': the {} side of the join lacks it.{}",
                                     name.text, side, did_you_mean(name.text, scope.column_names(""))),
                         name.range);
  }
  return *column;
}

// The columns of USING come first and once; each side's own copy is left to qualified names.
Relation join_using(const Relation& left, const Relation& right, const ast::Join& syntax,
                    const Environment& environment) {
  const Analysis& analysis = environment.analysis;
  Join join{.kind = kind_of(syntax.kind)};
  Scope scope;
  std::unordered_set<std::string> merged;
  for (const ast::Name& name : syntax.using_columns) {
    const std::vector<ExprPtr> sides = {using_column(left.scope, name, "left").value,
                                        using_column(right.scope, name, "right").value};
    if (!merged.insert(name.text).second) {
      throw semantic_error(fmt::format("USING names '{}' twice", name.text), name.range);
    }
    check_comparison("=", sides, name.range, environment);
    join.conditions.push_back(analysis.call("=", sides, name.range));
    scope.add({"", name.text,
               join.kind == JoinKind::full_outer ? analysis.call("coalesce", sides, name.range)
                                                 : sides[join.kind == JoinKind::right_outer ? 1 : 0]});
  }
  const PlanPtr plan = make_plan(join, {left.plan, right.plan});
  if (join.kind == JoinKind::semi) {
    return {plan, left.scope};
  }
  Scope both = left.scope;
  both.append(right.scope, syntax.right->range);
  for (ScopeColumn column : both.columns()) {
    if (merged.contains(column.name)) {
      column.reach = ScopeColumn::Reach::qualified;
    }
    scope.add(std::move(column));
  }
  return {plan, std::move(scope)};
}

PlanPtr join_on(const PlanPtr& left, const PlanPtr& right, const ast::Join& syntax, const Scope& both,
                const Environment& environment) {
  Join join{.kind = kind_of(syntax.kind)};
  if (!syntax.condition) {
    return make_plan(std::move(join), {left, right});
  }
  // The condition of an inner join can just as well filter its result, so it may hold subqueries.
  const bool inner = join.kind == JoinKind::inner;
  ExtraColumns extra;
  Block block{environment, both};
  const ExpressionBinder binder(block, {.name = inner ? "ON" : "the ON of an outer or semi join",
                                        .extra = inner ? &extra : nullptr,
                                        .outer_columns = true});
  std::vector<ExprPtr> later;
  for (const ExprPtr& term : split_and(binder.bind_condition(*syntax.condition))) {
    (extra.needed_by(*term) ? later : join.conditions).push_back(term);
  }
  const PlanPtr joined = make_plan(std::move(join), {left, right});
  return later.empty() ? joined : filter_rows(joined, make_and(std::move(later)), extra);
}

}  // namespace

Relation join_relations(Relation left, const Relation& right, const ast::Join& syntax,
                        const Environment& environment) {
  if (!syntax.using_columns.empty()) {
    return join_using(left, right, syntax, environment);
  }
  if (!syntax.condition && left.scope.has_table("natural")) {
    environment.warn(
        "HiveQL has no NATURAL JOIN: 'natural' is an alias here, and all rows are paired. Use JOIN ... USING",
        syntax.right->range);
  }
  const bool semi = syntax.kind == ast::JoinKind::left_semi;
  Scope both = semi ? left.scope : std::move(left.scope);
  both.append(right.scope, syntax.right->range);
  const PlanPtr plan = join_on(left.plan, right.plan, syntax, both, environment);
  return {plan, semi ? std::move(left.scope) : std::move(both)};
}

}  // namespace hq
