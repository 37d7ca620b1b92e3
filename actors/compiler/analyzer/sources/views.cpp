#include "actors/compiler/analyzer/sources/views.hpp"

#include <fmt/core.h>

#include "actors/compiler/analyzer/queries/query.hpp"
#include "actors/messages/materialized_view.hpp"
#include "parser/parser.hpp"

namespace hq {
namespace {

// A star in the view's text gives more columns once a table has gained some. The view keeps those that it was
// made with.
Scope declared_columns(const Table& view, const Scope& query) {
  std::vector<TableColumn> declared = view.storage.columns;
  declared.insert(declared.end(), view.partition_keys.begin(), view.partition_keys.end());
  // A materialized view may have its partition columns in another place than its query.
  const bool unchanged = declared.size() == query.columns().size() &&
                         !(is_materialized_view(view) && !view.partition_keys.empty());
  Scope scope;
  for (size_t i = 0; i < declared.size(); ++i) {
    const ScopeColumn* column = unchanged ? &query.columns()[i] : query.find("", {declared[i].name});
    if (!column) {
      throw semantic_error(
          ErrorCode::invalid_column,
          fmt::format("Its query no longer gives the column '{}'; create the view again", declared[i].name));
    }
    scope.add({view.name, declared[i].name, column->value});
  }
  return scope;
}

}  // namespace

Relation expand_view(const Table& view, SourceRange use, const Environment& environment) {
  const Expansion expansion{"view " + view.qualified_name(), environment.expansion, &view};
  try {
    const Environment inner =
        stored_text_environment(environment.analysis, expansion, view.view_text, view.view_database);
    const Relation rows = analyze_query(*parse_query(view.view_text), inner);
    return {rows.plan, declared_columns(view, rows.scope)};
  } catch (const Error& error) {
    throw error_in(expansion, error, use);
  }
}

}  // namespace hq
