#include "actors/compiler/analyzer/analyzer.hpp"

#include <utility>

#include "actors/compiler/analyzer/changes/change_statements.hpp"
#include "actors/compiler/analyzer/changes/materialized_views.hpp"
#include "actors/compiler/analyzer/ddl/ddl_analyzer.hpp"
#include "actors/compiler/analyzer/explain.hpp"
#include "actors/compiler/analyzer/inserts/insert.hpp"
#include "actors/compiler/analyzer/printed_result.hpp"
#include "actors/compiler/analyzer/queries/query.hpp"
#include "actors/compiler/analyzer/strict_mode.hpp"

namespace hq {
namespace {

StatementPlan plan_result(const Relation& query, Analysis& analysis) {
  const bool qualify = analysis.settings().boolean("hive.resultset.use.unique.column.names");
  const PlanPtr result = as_hive_prints(query.plan, analysis);
  StatementPlan plan = analysis.finish();
  plan.result = result;
  for (const ScopeColumn& column : query.scope.columns()) {
    const bool qualified = qualify && !column.table.empty();
    const Type& type = result->columns[plan.result_fields.size()].type;
    plan.result_fields.push_back({qualified ? column.table + "." + column.name : column.name, type});
  }
  check_strict_mode(plan, analysis.settings());
  return plan;
}

StatementPlan plan_writes(std::vector<PlanPtr> sinks, Analysis& analysis) {
  if (sinks.empty()) {
    return {};
  }
  StatementPlan plan = analysis.finish();
  plan.sinks = std::move(sinks);
  check_strict_mode(plan, analysis.settings());
  return plan;
}

/// Nothing for a statement that writes no rows of a query.
std::optional<std::vector<PlanPtr>> analyze_sinks(const ast::Statement& statement,
                                                  const Environment& environment) {
  if (const auto* insert = statement.as<ast::Insert>()) {
    return analyze_insert(*insert, environment);
  }
  if (const auto* update = statement.as<ast::Update>()) {
    return analyze_update(*update, environment);
  }
  if (const auto* removal = statement.as<ast::Delete>()) {
    return analyze_delete(*removal, environment);
  }
  if (const auto* merge = statement.as<ast::Merge>()) {
    return analyze_merge(*merge, environment);
  }
  if (const auto* create = statement.as<ast::CreateTable>(); create && create->query) {
    return analyze_create_table_as(*create, environment);
  }
  if (const auto* create = statement.as<ast::CreateMaterializedView>()) {
    return analyze_create_materialized_view(*create, environment);
  }
  if (const auto* alter = statement.as<ast::AlterTable>();
      alter && std::holds_alternative<ast::alter::Rebuild>(alter->action)) {
    return analyze_rebuild(alter->name, environment);
  }
  return std::nullopt;
}

}  // namespace

StatementPlan analyze(const ast::Statement& statement, const StatementContext& context, Catalog& catalog) {
  if (const auto* explain = statement.as<ast::Explain>()) {
    return analyze_explain(*explain, {statement.range.offset, 1}, context, catalog);
  }
  Analysis analysis(context, catalog);
  const Environment environment = statement_environment(analysis);
  if (const auto* query = statement.as<ast::QueryPtr>()) {
    return plan_result(analyze_query(**query, environment), analysis);
  }
  if (std::optional<std::vector<PlanPtr>> sinks = analyze_sinks(statement, environment)) {
    return plan_writes(std::move(*sinks), analysis);
  }
  return analyze_ddl(statement, context, catalog);
}

}  // namespace hq
