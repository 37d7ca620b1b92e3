#include "actors/compiler/analyzer/queries/select_list.hpp"

#include <fmt/core.h>

#include <optional>
#include <utility>

#include "actors/compiler/analyzer/queries/generated_names.hpp"
#include "actors/compiler/analyzer/query_error_codes.hpp"
#include "core/ascii.hpp"
#include "core/functions/regex.hpp"
#include "core/text_conversion.hpp"

namespace hq {
namespace {

bool is_pattern(std::string_view quoted) {
  constexpr std::string_view word = "abcdefghijklmnopqrstuvwxyz0123456789_";
  return to_lower(quoted).find_first_not_of(word) != std::string::npos;
}

// The columns whose names match, if the item is a regular expression in backticks.
std::optional<std::vector<ScopeColumn>> expand_pattern(const ast::Expression& item, const Scope& scope) {
  const auto* reference = item.as<ast::ColumnRef>();
  if (!reference || reference->parts.size() > 2 || !is_pattern(reference->quoted)) {
    return std::nullopt;
  }
  ast::Star star;
  star.qualifier.assign(reference->parts.begin(), reference->parts.end() - 1);
  std::vector<ScopeColumn> columns = expand_star(star, scope, item.range);
  try {
    Regex pattern(reference->quoted, {.ignore_case = true, .whole = true});
    std::erase_if(columns, [&](const ScopeColumn& column) { return !pattern.find(column.name); });
  } catch (const Error& error) {
    throw semantic_error(error.message(), item.range);
  }
  if (columns.empty()) {
    throw semantic_error(
        ErrorCode::invalid_column,
        fmt::format("Invalid column reference: no column matches the pattern `{}`", reference->quoted),
        item.range);
  }
  return columns;
}

SelectColumn named_column(const ast::SelectItem& item, std::string fallback_name, const Scope& scope) {
  const ast::Expression& expression = *item.expression;
  SelectColumn column{.range = expression.range, .syntax = &expression};
  if (item.aliases.size() > 1) {
    throw semantic_error(query_error::several_aliases, "Only a table function takes several aliases",
                         item.aliases[1].range);
  }
  if (!item.aliases.empty()) {
    column.name = item.aliases.front().text;
  } else if (const auto* reference = expression.as<ast::ColumnRef>()) {
    column.name = reference->parts.back().text;
    if (reference->parts.size() == 2 && scope.has_table(reference->parts.front().text)) {
      column.table = reference->parts.front().text;
    }
  } else if (const auto* access = expression.as<ast::FieldAccess>()) {
    column.name = access->field.text;
  } else {
    column.name = std::move(fallback_name);
    column.unnamed = true;
  }
  return column;
}

std::string input_name(const SelectColumn& column, bool over_table) {
  if (const auto* call = column.syntax->as<ast::Call>(); call && call->window) {
    return column.value->name;
  }
  const auto* cast = column.syntax->as<ast::Cast>();
  if (!over_table || !cast || !cast->operand->as<ast::ColumnRef>()) {
    return "";
  }
  const Expr& operand = column.value->is_call("cast") ? *column.value->arguments.front() : *column.value;
  return operand.is_column() ? operand.name : "";
}

}  // namespace

SelectList::SelectList(std::span<const ast::SelectItem> items, const Scope& scope, const Settings& settings) {
  const bool patterns = equals_ignoring_case(settings.text("hive.support.quoted.identifiers"), "none");
  for (const ast::SelectItem& item : items) {
    const ast::Expression& expression = *item.expression;
    if (const auto* star = expression.as<ast::Star>()) {
      add_inputs(expand_star(*star, scope, expression.range), expression.range);
    } else if (const auto matches =
                   patterns && item.aliases.empty() ? expand_pattern(expression, scope) : std::nullopt) {
      add_inputs(*matches, expression.range);
    } else {
      add(named_column(item, generated_name(expression, columns_.size(), settings), scope));
    }
  }
}

SelectList::SelectList(const Scope& query, SourceRange range) {
  add_inputs(query.columns(), range);
}

void SelectList::add(SelectColumn column) {
  by_name_[column.name].push_back(columns_.size());
  columns_.push_back(std::move(column));
}

void SelectList::add_inputs(std::span<const ScopeColumn> inputs, SourceRange range) {
  for (const ScopeColumn& input : inputs) {
    add({.name = input.name, .table = input.table, .range = range, .input = input.value});
  }
}

std::span<const size_t> SelectList::find(const std::string& name) const {
  const auto entry = by_name_.find(name);
  return entry == by_name_.end() ? std::span<const size_t>() : entry->second;
}

void SelectList::rename(size_t place, std::string name) {
  std::erase(by_name_[columns_[place].name], place);
  by_name_[name].push_back(place);
  columns_[place].name = std::move(name);
}

void SelectList::settle_names(bool over_table) {
  for (size_t place = 0; place < columns_.size(); ++place) {
    const SelectColumn& column = columns_[place];
    if (!column.unnamed) {
      continue;
    }
    if (std::string name = input_name(column, over_table); !name.empty() && find(name).empty()) {
      rename(place, std::move(name));
    }
    while (find(column.name).size() > 1) {
      rename(place, column.name + "_1");
    }
  }
}

SelectColumn* SelectList::at_position(const ast::Expression& key, std::string_view clause) {
  if (!is_plain_number(key)) {
    return nullptr;
  }
  const std::string& text = key.as<ast::Literal>()->text;
  const auto position = static_cast<size_t>(parse_integer(text).value_or(0));
  if (position < 1 || position > columns_.size()) {
    throw semantic_error(
        clause == "GROUP BY" ? query_error::group_by_position : query_error::order_by_position,
        fmt::format("Invalid position {} in {}: the select list has columns 1 to {}", text, clause,
                    columns_.size()),
        key.range);
  }
  return &columns_[position - 1];
}

bool is_plain_number(const ast::Expression& expression) {
  const auto* literal = expression.as<ast::Literal>();
  return literal && literal->kind == ast::LiteralKind::integer;
}

std::vector<ScopeColumn> expand_star(const ast::Star& star, const Scope& scope, SourceRange range) {
  if (scope.columns().empty()) {
    throw semantic_error(ErrorCode::invalid_column, "'*' needs a FROM clause", range);
  }
  return scope.expand(star.qualifier.empty() ? ast::Name{"", range} : star.qualifier.back());
}

}  // namespace hq
