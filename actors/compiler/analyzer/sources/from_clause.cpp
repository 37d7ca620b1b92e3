#include "actors/compiler/analyzer/sources/from_clause.hpp"

#include <fmt/core.h>

#include <utility>

#include "actors/compiler/analyzer/privileges/query_guard.hpp"
#include "actors/compiler/analyzer/queries/common_tables.hpp"
#include "actors/compiler/analyzer/queries/query.hpp"
#include "actors/compiler/analyzer/queries/table_functions.hpp"
#include "actors/compiler/analyzer/sources/joins.hpp"
#include "actors/compiler/analyzer/sources/table_scans.hpp"
#include "actors/compiler/analyzer/sources/views.hpp"
#include "core/overloaded.hpp"

namespace hq {
namespace {

void refuse_storage_clauses(const ast::NamedTable& reference) {
  if (reference.sample || !reference.properties.empty()) {
    throw semantic_error(
        fmt::format("{} needs a stored table, which '{}' is not",
                    reference.sample ? "TABLESAMPLE" : "A list of properties", reference.name.name),
        reference.name.range);
  }
}

Relation analyze_named_table(const ast::NamedTable& reference, const Environment& environment) {
  const ast::TableName& name = reference.name;
  const std::string& alias = reference.alias.empty() ? name.name : reference.alias.text;
  const std::string_view database = name.database.empty() ? environment.database : name.database;
  Catalog& catalog = environment.analysis.catalog();
  if (name.database.empty() && environment.common_tables) {
    if (const std::optional<Relation> rows = environment.common_tables->read(name.name)) {
      refuse_storage_clauses(reference);
      return as_table(*rows, alias);
    }
    if (environment.common_tables->is_defining(name.name) && !catalog.find_table(database, name.name)) {
      throw unsupported(fmt::format("The recursive use of '{}' in WITH", name.name), name.range);
    }
  }
  const TablePtr table = catalog.table(database, name.name, name.range);
  check_read(*table, reference, environment);
  environment.analysis.note_read(table);
  if (table->kind == TableKind::view) {
    refuse_storage_clauses(reference);
    return as_table(expand_view(*table, name.range, environment), alias);
  }
  return scan_table(table, reference, alias, environment);
}

Relation analyze_derived_table(const ast::DerivedTable& table, const Environment& environment) {
  // As in Hive, a subquery in FROM sees no outer columns.
  Environment inner = environment;
  inner.outer = nullptr;
  return as_table(analyze_query(*table.query, inner), table.alias.text, table.columns);
}

}  // namespace

Relation analyze_from(const ast::TableRef& from, const Environment& environment) {
  if (environment.shared_source && environment.shared_source->syntax == &from) {
    return environment.analysis.read(environment.shared_source->rows);
  }
  const Analysis::Level level(environment.analysis);
  return std::visit(
      Overloaded{
          [&](const ast::NamedTable& table) { return analyze_named_table(table, environment); },
          [&](const ast::DerivedTable& table) { return analyze_derived_table(table, environment); },
          [&](const ast::Join& join) {
            Relation left = analyze_from(*join.left, environment);
            return join_relations(std::move(left), analyze_from(*join.right, environment), join, environment);
          },
          [&](const ast::LateralView& view) {
            return add_lateral_view(analyze_from(*view.input, environment), view, environment);
          },
      },
      from.node);
}

}  // namespace hq
