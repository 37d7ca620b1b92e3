#include "actors/compiler/analyzer/scope.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/spelling.hpp"

namespace hq {
namespace {

Error ambiguous(const ScopeColumn& first, const ScopeColumn& second, SourceRange range) {
  const std::string advice =
      first.table == second.table || first.table.empty() || second.table.empty()
          ? "two columns have this name; give one of them an alias"
          : fmt::format("write {0}.{2} or {1}.{2}", first.table, second.table, first.name);
  return semantic_error(ErrorCode::ambiguous_column,
                        fmt::format("Ambiguous column reference '{}': {}", first.name, advice), range);
}

}  // namespace

void Scope::add(ScopeColumn column) {
  by_name_[column.name].push_back(columns_.size());
  if (!column.table.empty()) {
    tables_.insert(column.table);
  }
  columns_.push_back(std::move(column));
}

void Scope::append(const Scope& other, SourceRange range) {
  for (const std::string& table : other.table_names()) {
    if (has_table(table)) {
      throw semantic_error(ErrorCode::ambiguous_table_alias,
                           fmt::format("Ambiguous table alias '{}': give each table its own alias", table),
                           range);
    }
  }
  for (const ScopeColumn& column : other.columns_) {
    add(column);
  }
}

const ScopeColumn* Scope::find(const std::string& table, const ast::Name& name) const {
  const auto entry = by_name_.find(name.text);
  if (entry == by_name_.end()) {
    return nullptr;
  }
  const ScopeColumn* found = nullptr;
  for (const size_t index : entry->second) {
    const ScopeColumn& column = columns_[index];
    if (table.empty() ? column.reach == ScopeColumn::Reach::qualified : column.table != table) {
      continue;
    }
    if (found && !same_expr(*found->value, *column.value)) {
      throw ambiguous(*found, column, name.range);
    }
    found = &column;
  }
  return found;
}

std::vector<ScopeColumn> Scope::expand(const ast::Name& table) const {
  if (!table.empty() && !has_table(table.text)) {
    throw semantic_error(
        ErrorCode::invalid_table_alias,
        fmt::format("Invalid table alias '{}'.{}", table.text, did_you_mean(table.text, table_names())),
        table.range);
  }
  std::vector<ScopeColumn> expanded;
  for (const ScopeColumn& column : columns_) {
    const bool listed = table.empty()
                            ? column.reach == ScopeColumn::Reach::everywhere
                            : column.table == table.text && column.reach != ScopeColumn::Reach::by_name;
    if (listed) {
      // As in Hive, a star does not make two columns of one name and table usable.
      expanded.push_back(column.table.empty() ? column : *find(column.table, {column.name, table.range}));
    }
  }
  return expanded;
}

std::vector<std::string> Scope::column_names(const std::string& table) const {
  std::vector<std::string> names;
  std::unordered_set<std::string_view> seen;
  for (const ScopeColumn& column : columns_) {
    const bool offered =
        column.reach != ScopeColumn::Reach::by_name && (table.empty() || column.table == table);
    if (offered && seen.insert(column.name).second) {
      names.push_back(column.name);
    }
  }
  return names;
}

std::vector<std::string> Scope::table_names() const {
  std::vector<std::string> names(tables_.begin(), tables_.end());
  std::sort(names.begin(), names.end());
  return names;
}

Relation as_table(const Relation& query, const std::string& alias, const ast::Names& names) {
  const std::span<const ScopeColumn> columns = query.scope.columns();
  if (names.size() > columns.size()) {
    throw semantic_error(fmt::format("'{}' is given {} column names, but its query has only {}", alias,
                                     names.size(), columns.size()),
                         names[columns.size()].range);
  }
  std::vector<ScopeColumn> renamed(columns.begin(), columns.end());
  std::unordered_map<std::string, size_t> first_place;
  for (size_t i = 0; i < columns.size(); ++i) {
    renamed[i].table = alias;
    if (i < names.size()) {
      renamed[i].name = names[i].text;
      renamed[i].had_namesake = false;
      continue;
    }
    const size_t first = first_place.emplace(columns[i].name, i).first->second;
    if (columns[first].table != columns[i].table && !same_expr(*columns[first].value, *columns[i].value)) {
      renamed[i].name = fmt::format("_col{}", i);
      renamed[first].had_namesake = true;
    }
  }
  Relation table{.plan = query.plan};
  for (ScopeColumn& column : renamed) {
    table.scope.add(std::move(column));
  }
  return table;
}

std::vector<Field> fields_of(const Relation& query) {
  std::vector<Field> fields;
  for (const ScopeColumn& column : query.scope.columns()) {
    fields.push_back({column.name, column.value->type});
  }
  return fields;
}

}  // namespace hq
