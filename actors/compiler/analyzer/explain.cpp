#include "actors/compiler/analyzer/explain.hpp"

#include "actors/compiler/analyzer/analyzer.hpp"
#include "actors/compiler/analyzer/queries/values.hpp"
#include "core/ascii.hpp"
#include "parser/ast_printer.hpp"

namespace hq {
namespace {

StatementPlan lines_as_result(std::string_view text, const StatementContext& context, Catalog& catalog) {
  std::vector<ExprPtr> lines;
  for (const std::string_view line : split(trim(text), '\n')) {
    lines.push_back(make_string(std::string(line)));
  }
  Analysis analysis(context, catalog);
  const PlanPtr rows = constant_rows(std::span(&lines, 1), lines.size(), analysis);
  StatementPlan plan = analysis.finish();
  plan.result = rows;
  plan.result_fields = {{"Explain", TypeKind::string}};
  return plan;
}

}  // namespace

StatementPlan analyze_explain(const ast::Explain& explain, SourceRange range, const StatementContext& context,
                              Catalog& catalog) {
  using Kind = ast::Explain::Kind;
  if (explain.formatted) {
    throw unsupported("EXPLAIN FORMATTED", range);
  }
  switch (explain.kind) {
    case Kind::ast:
      return lines_as_result(print_ast(*explain.statement), context, catalog);
    case Kind::dependency:
      throw unsupported("EXPLAIN DEPENDENCY", range);
    case Kind::authorization:
      throw unsupported("EXPLAIN AUTHORIZATION", range);
    case Kind::locks:
      throw unsupported("EXPLAIN LOCKS", range);
    case Kind::analyze:
    case Kind::plan:
    case Kind::logical:
      break;
  }
  StatementPlan plan = analyze(*explain.statement, context, catalog);
  if (explain.kind == Kind::analyze && (plan.ddl || (!plan.result && plan.sinks.empty()))) {
    throw unsupported("EXPLAIN ANALYZE of anything but a query or an insert", range);
  }
  plan.explain = explain.kind == Kind::logical   ? ExplainMode::logical
                 : explain.kind == Kind::analyze ? ExplainMode::analyze
                                                 : ExplainMode::stages;
  return plan;
}

}  // namespace hq
