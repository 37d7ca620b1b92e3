#include "actors/compiler/analyzer/queries/set_operations.hpp"

#include <fmt/core.h>

#include <utility>

#include "actors/compiler/analyzer/expressions/extra_columns.hpp"
#include "actors/compiler/analyzer/expressions/function_calls.hpp"
#include "actors/compiler/analyzer/queries/aggregation.hpp"
#include "actors/compiler/analyzer/queries/query.hpp"
#include "core/functions/registry.hpp"

namespace hq {
namespace {

using Kind = ast::SetOperation::Kind;

std::string_view keyword(Kind kind) {
  return kind == Kind::union_rows ? "UNION" : kind == Kind::intersect ? "INTERSECT" : "EXCEPT";
}

void widen(std::vector<Field>& fields, const Plan& operand, Kind kind, SourceRange range) {
  if (operand.columns.size() != fields.size()) {
    throw semantic_error(fmt::format("Each side of {} must have the same number of columns, not {} and {}",
                                     keyword(kind), fields.size(), operand.columns.size()),
                         range);
  }
  for (size_t i = 0; i < fields.size(); ++i) {
    const std::optional<Type> common = common_type_for_union(fields[i].type, operand.columns[i].type);
    if (!common) {
      throw semantic_error(
          fmt::format("Column '{}' is {} on one side of {} and {} on the other; cast one of them",
                      fields[i].name, fields[i].type.name(), keyword(kind), operand.columns[i].type.name()),
          range);
    }
    fields[i].type = *common;
  }
}

class SetPlanner {
 public:
  SetPlanner(std::vector<Field> fields, Analysis& analysis)
      : fields_(std::move(fields)), analysis_(analysis) {}

  // The operand's columns in the common types, followed by `tags`.
  PlanPtr convert(const PlanPtr& operand, std::span<const ExprPtr> tags = {}) const {
    Select select;
    bool changed = !tags.empty() || operand->columns.size() != fields_.size();
    for (size_t i = 0; i < fields_.size(); ++i) {
      const ExprPtr value = analysis_.cast(make_column(operand->columns[i]), fields_[i].type);
      changed = changed || !value->is_column();
      select.projections.push_back(analysis_.project(value, fields_[i].name));
    }
    for (const ExprPtr& tag : tags) {
      select.projections.push_back(analysis_.project(tag));
    }
    return changed ? make_plan(std::move(select), {operand}) : operand;
  }

  PlanPtr concatenate(std::vector<PlanPtr> inputs) const {
    Union all;
    for (const Column& column : inputs.front()->columns) {
      all.columns.push_back(analysis_.new_column(column.type, column.name));
    }
    for (const PlanPtr& input : inputs) {
      all.sources.push_back(ids_of(input->columns));
    }
    return make_plan(std::move(all), std::move(inputs));
  }

  // Counts how often each row is in `left` and in `others`, and keeps as many copies as the operator says.
  PlanPtr compare(const PlanPtr& left, std::span<const PlanPtr> others, Kind kind, bool all) const {
    const ExprPtr present = make_bool(true);
    const ExprPtr absent = make_null(TypeKind::boolean);
    std::vector<PlanPtr> inputs = {convert(left, std::vector{present, absent})};
    for (const PlanPtr& other : others) {
      inputs.push_back(convert(other, std::vector{absent, present}));
    }
    const PlanPtr counted = count_tags(concatenate(std::move(inputs)));
    const ExprPtr in_left = make_column(counted->columns[fields_.size()]);
    const ExprPtr in_others = make_column(counted->columns[fields_.size() + 1]);
    const ExprPtr zero = make_bigint(0);
    if (!all) {
      const ExprPtr condition =
          make_and({analysis_.call(">", {in_left, zero}),
                    analysis_.call(kind == Kind::intersect ? ">" : "=", {in_others, zero})});
      return convert(filter_rows(counted, condition));
    }
    const ExprPtr copies = analysis_.call(kind == Kind::intersect ? "least" : "-", {in_left, in_others});
    return convert(repeat(filter_rows(counted, analysis_.call(">", {copies, zero})), copies));
  }

 private:
  PlanPtr count_tags(const PlanPtr& tagged) const {
    GroupBy group_by;
    for (size_t i = 0; i < tagged->columns.size(); ++i) {
      const ExprPtr column = make_column(tagged->columns[i]);
      if (i < fields_.size()) {
        group_by.keys.push_back(analysis_.project(column));
      } else {
        group_by.aggregates.push_back({analysis_.new_column(TypeKind::bigint), "count", {column}});
      }
    }
    return make_plan(std::move(group_by), {tagged});
  }

  PlanPtr repeat(const PlanPtr& rows, const ExprPtr& copies) const {
    // The function wants something to repeat; the rows that it is joined with are what counts here.
    LateralView view{.function = "replicate_rows", .arguments = {copies, make_bool(true)}};
    const TableFunction& function = *builtin_functions().table(view.function);
    for (const Field& field : bind_function(function, view.arguments, {}, analysis_.context()).columns) {
      view.generated.push_back(analysis_.new_column(field.type));
    }
    return make_plan(std::move(view), {rows});
  }

  std::vector<Field> fields_;
  Analysis& analysis_;
};

PlanPtr combine(const ast::SetOperation& operation, std::vector<PlanPtr> operands, const SetPlanner& planner,
                Analysis& analysis) {
  if (operation.kind == Kind::union_rows) {
    for (PlanPtr& operand : operands) {
      operand = planner.convert(operand);
    }
    const PlanPtr rows = planner.concatenate(std::move(operands));
    return operation.all ? rows : distinct_rows(rows, analysis);
  }
  PlanPtr rows = operands.front();
  const std::span<const PlanPtr> others = std::span(operands).subspan(1);
  if (operation.kind == Kind::except) {
    return planner.compare(rows, others, operation.kind, operation.all);
  }
  for (const PlanPtr& other : others) {
    rows = planner.compare(rows, std::span(&other, 1), operation.kind, operation.all);
  }
  return rows;
}

}  // namespace

Relation analyze_set_operation(const ast::SetOperation& operation, const Environment& environment) {
  const Relation first = analyze_query(*operation.operands.front(), environment);
  std::vector<Field> fields = fields_of(first);
  std::vector<PlanPtr> operands = {first.plan};
  for (const ast::QueryPtr& operand : std::span(operation.operands).subspan(1)) {
    operands.push_back(analyze_query(*operand, environment).plan);
    widen(fields, *operands.back(), operation.kind, operand->range);
  }
  Analysis& analysis = environment.analysis;
  Relation result{.plan = combine(operation, std::move(operands), SetPlanner(fields, analysis), analysis)};
  for (size_t i = 0; i < fields.size(); ++i) {
    result.scope.add({first.scope.columns()[i].table, fields[i].name, make_column(result.plan->columns[i])});
  }
  return result;
}

}  // namespace hq
