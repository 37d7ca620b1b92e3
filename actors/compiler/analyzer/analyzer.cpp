#include "actors/compiler/analyzer/analyzer.hpp"

#include <utility>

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

void refuse_unsupported(const ast::Statement& statement) {
  const SourceRange start{statement.range.offset, 1};
  if (statement.as<ast::Update>()) {
    throw unsupported("UPDATE", start);
  }
  if (statement.as<ast::Delete>()) {
    throw unsupported("DELETE", start);
  }
  if (statement.as<ast::Merge>()) {
    throw unsupported("MERGE", start);
  }
  if (statement.as<ast::CreateMaterializedView>()) {
    throw unsupported("CREATE MATERIALIZED VIEW", start);
  }
}

}  // namespace

StatementPlan analyze(const ast::Statement& statement, const StatementContext& context, Catalog& catalog) {
  refuse_unsupported(statement);
  if (const auto* explain = statement.as<ast::Explain>()) {
    return analyze_explain(*explain, {statement.range.offset, 1}, context, catalog);
  }
  Analysis analysis(context, catalog);
  const Environment environment = statement_environment(analysis);
  if (const auto* query = statement.as<ast::QueryPtr>()) {
    return plan_result(analyze_query(**query, environment), analysis);
  }
  if (const auto* insert = statement.as<ast::Insert>()) {
    return plan_writes(analyze_insert(*insert, environment), analysis);
  }
  if (const auto* create = statement.as<ast::CreateTable>(); create && create->query) {
    return plan_writes(analyze_create_table_as(*create, environment), analysis);
  }
  return analyze_ddl(statement, context, catalog);
}

}  // namespace hq
