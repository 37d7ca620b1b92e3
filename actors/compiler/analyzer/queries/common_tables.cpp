#include "actors/compiler/analyzer/queries/common_tables.hpp"

#include <fmt/core.h>

#include "actors/compiler/analyzer/queries/query.hpp"

namespace hq {

CommonTableScope::CommonTableScope(const ast::CommonTables& tables, const Environment& environment)
    : parent_(environment.common_tables), environment_(environment) {
  for (const ast::CommonTable& table : tables) {
    if (!entries_.emplace(table.name.text, Entry{&table}).second) {
      throw semantic_error(ErrorCode::ambiguous_table_alias,
                           fmt::format("WITH defines '{}' twice", table.name.text), table.name.range);
    }
  }
  if (!tables.empty()) {
    environment_.common_tables = this;
  }
}

std::optional<Relation> CommonTableScope::read(const std::string& name) {
  const auto found = entries_.find(name);
  if (found == entries_.end() || found->second.defining) {
    return parent_ ? parent_->read(name) : std::nullopt;
  }
  Entry& entry = found->second;
  if (!entry.rows) {
    define(entry);
  }
  return environment_.analysis.read(*entry.rows);
}

bool CommonTableScope::is_defining(const std::string& name) const {
  const auto found = entries_.find(name);
  return (found != entries_.end() && found->second.defining) || (parent_ && parent_->is_defining(name));
}

void CommonTableScope::define(Entry& entry) {
  Environment inner = environment_;
  inner.outer = nullptr;
  entry.defining = true;
  try {
    const Relation rows = analyze_query(*entry.syntax->query, inner);
    entry.rows = inner.analysis.share(as_table(rows, entry.syntax->name.text, entry.syntax->columns), false);
  } catch (const Error&) {
    entry.defining = false;
    throw;
  }
  entry.defining = false;
}

}  // namespace hq
