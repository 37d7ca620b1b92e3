#include "actors/compiler/analyzer/expressions/expression_binder.hpp"

#include <fmt/core.h>

#include "actors/compiler/analyzer/expressions/column_references.hpp"
#include "actors/compiler/analyzer/expressions/function_calls.hpp"
#include "actors/compiler/analyzer/expressions/literals.hpp"
#include "actors/compiler/analyzer/expressions/subqueries.hpp"
#include "actors/compiler/analyzer/queries/aggregation.hpp"
#include "core/overloaded.hpp"

namespace hq {

ExprPtr ExpressionBinder::bind(const ast::Expression& expression) const {
  if (!clause_.aggregation) {
    return bind_part(expression);
  }
  const size_t shadowed_before = block_.shadowed_aliases;
  try {
    return bind_over_groups(expression);
  } catch (const Error&) {
    if (block_.shadowed_aliases == shadowed_before) {
      throw;
    }
    block_.shadowed_aliases = shadowed_before;
    if (clause_.aliases != AliasUse::fallback) {
      throw;
    }
  }
  // In `SELECT sum(x) AS x ... HAVING x > 0` the input's column makes no sense, so the alias was meant.
  Clause with_aliases = clause_;
  with_aliases.aliases = AliasUse::unless_key;
  return ExpressionBinder(block_, with_aliases).bind_over_groups(expression);
}

ExprPtr ExpressionBinder::bind_over_groups(const ast::Expression& expression) const {
  return clause_.aggregation->over_groups(bind_part(expression));
}

ExprPtr ExpressionBinder::bind(SelectColumn& column) const {
  if (column.value) {
    return column.value;
  }
  Clause plain = clause_;
  plain.aliases = AliasUse::never;
  plain.enclosing_window = nullptr;
  ExprPtr value = column.syntax ? ExpressionBinder(block_, plain).bind(*column.syntax)
                                : bind_input(column.input, column.range);
  // GROUP BY sees the input's rows, where the column has another value than in the result.
  if (clause_.extra != &block_.before_grouping) {
    column.value = value;
  }
  return value;
}

ExprPtr ExpressionBinder::bind_condition(const ast::Expression& expression) const {
  const ExprPtr condition = bind(expression);
  if (!condition->type.is_primitive()) {
    throw semantic_error(
        fmt::format("The condition of {} must be a boolean, not {}", clause_.name, condition->type.name()),
        expression.range);
  }
  return analysis().cast(condition, TypeKind::boolean, expression.range);
}

std::vector<ExprPtr> ExpressionBinder::bind_list(const ast::Expressions& expressions) const {
  std::vector<ExprPtr> bound;
  for (const ast::ExpressionPtr& expression : expressions) {
    if (const auto* star = expression->as<ast::Star>()) {
      for (const ScopeColumn& column : expand_star(*star, block_.scope, expression->range)) {
        bound.push_back(bind_input(column.value, expression->range));
      }
    } else {
      bound.push_back(bind(*expression));
    }
  }
  return bound;
}

std::vector<ExprPtr> ExpressionBinder::bind_parts(const ast::Expressions& expressions) const {
  std::vector<ExprPtr> bound;
  bound.reserve(expressions.size());
  for (const ast::ExpressionPtr& expression : expressions) {
    if (const auto* star = expression->as<ast::Star>()) {
      for (const ScopeColumn& column : expand_star(*star, block_.scope, expression->range)) {
        bound.push_back(mention(column.value, expression->range));
      }
    } else {
      bound.push_back(bind_part(*expression));
    }
  }
  return bound;
}

ExprPtr ExpressionBinder::mention(const ExprPtr& input, SourceRange range) const {
  if (clause_.aggregation) {
    clause_.aggregation->note_mention(*input, range);
  }
  return input;
}

ExprPtr ExpressionBinder::bind_input(const ExprPtr& input, SourceRange range) const {
  return clause_.aggregation ? clause_.aggregation->over_groups(mention(input, range)) : input;
}

ExprPtr ExpressionBinder::bind_part(const ast::Expression& expression) const {
  const Analysis::Level level(analysis());
  const SourceRange range = expression.range;
  return std::visit(
      Overloaded{
          [&](const ast::Literal& literal) { return bind_literal(literal, range, analysis().context()); },
          [&](const ast::ColumnRef&) { return bind_column_reference(expression, *this); },
          [&](const ast::FieldAccess& access) {
            return bind_field(bind_part(*access.operand), access.field, analysis());
          },
          [&](const ast::Star&) -> ExprPtr {
            throw semantic_error("'*' can stand only in a select list or among a function's arguments",
                                 range);
          },
          [&](const ast::Call&) { return bind_call(expression, *this); },
          [&](const ast::Cast& cast) { return analysis().cast(bind_part(*cast.operand), cast.type, range); },
          [&](const ast::Subquery&) { return bind_subquery(expression, *this); },
      },
      expression.node);
}

ExprPtr bind_field(const ExprPtr& operand, const ast::Name& field, const Analysis& analysis) {
  return analysis.call("$field", {operand, make_string(field.text)}, field.range);
}

}  // namespace hq
