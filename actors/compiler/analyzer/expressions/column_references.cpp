#include "actors/compiler/analyzer/expressions/column_references.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "actors/compiler/analyzer/queries/aggregation.hpp"
#include "core/ascii.hpp"
#include "core/spelling.hpp"

namespace hq {
namespace {

constexpr size_t most_names_listed = 20;

// A column, and how many of a reference's parts name it.
struct Match {
  ExprPtr value;
  size_t parts = 0;
  bool had_namesake = false;
};

Match find_input(const ast::Names& parts, const Scope& scope) {
  if (parts.size() > 1) {
    if (const ScopeColumn* column = scope.find(parts[0].text, parts[1])) {
      return {column->value, 2, column->had_namesake};
    }
    if (scope.has_table(parts[0].text) && !scope.has_column(parts[0].text)) {
      return {};
    }
  }
  if (const ScopeColumn* column = scope.find("", parts[0])) {
    return {column->value, 1, column->had_namesake};
  }
  return {};
}

ExprPtr bind_alias(const ast::Name& name, const ExpressionBinder& binder) {
  SelectList& list = binder.block().select_list;
  ExprPtr found;
  for (const size_t place : list.find(name.text)) {
    ExprPtr value = binder.bind(list.columns()[place]);
    if (found && !same_expr(*found, *value)) {
      throw semantic_error(
          ErrorCode::ambiguous_column,
          fmt::format("Ambiguous column reference '{}': the select list has two columns of this name",
                      name.text),
          name.range);
    }
    found = std::move(value);
  }
  return found;
}

bool may_be_alias(const ast::Names& parts, const ExpressionBinder& binder) {
  const Block& block = binder.block();
  return binder.clause().aliases != AliasUse::never && !block.select_list.find(parts[0].text).empty() &&
         (parts.size() == 1 || !block.scope.has_table(parts[0].text));
}

// After grouping only keys are left, so a name that several columns have can still be clear.
Match only_key_named(const ast::Name& name, const ExpressionBinder& binder) {
  const Aggregation* aggregation = binder.clause().aggregation;
  Match found;
  for (const ScopeColumn& column : binder.block().scope.columns()) {
    if (aggregation && column.name == name.text && aggregation->is_key(column.value)) {
      if (found.value) {
        return {};
      }
      found = {column.value, 1};
    }
  }
  return found;
}

Match find_in_block(const ast::Expression& expression, const ExpressionBinder& binder) {
  const ast::Names& parts = expression.as<ast::ColumnRef>()->parts;
  const Clause& clause = binder.clause();
  const bool alias = may_be_alias(parts, binder);
  if (alias && clause.aliases == AliasUse::preferred) {
    return {bind_alias(parts[0], binder), 1};
  }
  Match input;
  try {
    input = find_input(parts, binder.block().scope);
  } catch (const Error&) {
    input = parts.size() == 1 ? only_key_named(parts[0], binder) : Match();
    // The select list tells which of several columns of one name is meant.
    if (!alias && !input.value) {
      throw;
    }
  }
  if (alias) {
    if (!input.value ||
        (clause.aliases == AliasUse::unless_key && !clause.aggregation->is_key(input.value))) {
      return {bind_alias(parts[0], binder), 1};
    }
    binder.block().shadowed_aliases += clause.aliases == AliasUse::fallback ? 1 : 0;
  }
  if (input.value) {
    binder.mention(input.value, expression.range);
  }
  return input;
}

bool is_in_block(const ast::Names& parts, const ExpressionBinder& binder) {
  return may_be_alias(parts, binder) || find_input(parts, binder.block().scope).value;
}

std::string advice(const std::string& name, std::vector<std::string> candidates) {
  std::string nearest = did_you_mean(name, candidates);
  if (!nearest.empty() || candidates.empty()) {
    return nearest;
  }
  if (candidates.size() > most_names_listed) {
    candidates.resize(most_names_listed);
    candidates.emplace_back("...");
  }
  return " Possible names are: " + join(candidates, ", ");
}

Error unknown_column(const ast::Names& parts, const ExpressionBinder& binder) {
  const ast::Name& first = parts[0];
  std::vector<std::string> candidates;
  for (const ExpressionBinder* level = &binder; level;) {
    const Scope& scope = level->block().scope;
    if (parts.size() > 1 && scope.has_table(first.text)) {
      return semantic_error(ErrorCode::invalid_column,
                            fmt::format("Invalid column reference '{}.{}'.{}", first.text, parts[1].text,
                                        advice(parts[1].text, scope.column_names(first.text))),
                            parts[1].range);
    }
    const std::vector<std::string> names = parts.size() > 1 ? scope.table_names() : scope.column_names("");
    candidates.insert(candidates.end(), names.begin(), names.end());
    level = level->environment().outer ? &level->environment().outer->binder : nullptr;
  }
  const bool selected = parts.size() == 1 && !binder.block().select_list.find(first.text).empty() &&
                        binder.clause().name == "WHERE";
  return semantic_error(
      ErrorCode::invalid_table_alias_or_column,
      fmt::format("Invalid table alias or column reference '{}'.{}", first.text,
                  selected ? " WHERE cannot see the select list's aliases." : advice(first.text, candidates)),
      first.range);
}

// As in Hive, only a subquery's conditions see outer columns, and only those of the query directly round it.
ExprPtr bind_outer(const ast::Expression& expression, const ExpressionBinder& binder) {
  const ast::Names& parts = expression.as<ast::ColumnRef>()->parts;
  Correlation* parent = binder.environment().outer;
  Correlation* owner = parent;
  while (owner && !is_in_block(parts, owner->binder)) {
    owner = owner->binder.environment().outer;
  }
  if (!owner) {
    throw unknown_column(parts, binder);
  }
  if (owner != parent || !binder.clause().outer_columns) {
    throw semantic_error(
        ErrorCode::invalid_table_alias_or_column,
        fmt::format("Invalid table alias or column reference '{}'. A subquery can use {}", parts[0].text,
                    owner != parent ? "only the columns of the query directly round it"
                                    : "outer columns only in WHERE, HAVING and ON"),
        parts[0].range);
  }
  parent->used = true;
  return parent->binder.bind(expression);
}

}  // namespace

ExprPtr bind_column_reference(const ast::Expression& expression, const ExpressionBinder& binder) {
  const ast::Names& parts = expression.as<ast::ColumnRef>()->parts;
  Aggregation* aggregation = binder.clause().aggregation;
  if (aggregation && parts.size() == 1 && parts[0].text == "grouping__id") {
    const ScopeColumn* input = binder.block().scope.find("", parts[0]);
    if (!input || (aggregation->has_sets() && !aggregation->is_key(input->value))) {
      return aggregation->grouping_id_column(expression.range);
    }
  }
  Match match = find_in_block(expression, binder);
  if (!match.value) {
    return bind_outer(expression, binder);
  }
  if (match.had_namesake) {
    binder.environment().warn(
        fmt::format(
            "A subquery has several columns named '{}', and the first is used; give the others an alias",
            parts[match.parts - 1].text),
        expression.range);
  }
  for (size_t i = match.parts; i < parts.size(); ++i) {
    match.value = bind_field(match.value, parts[i], binder.analysis());
  }
  return match.value;
}

}  // namespace hq
