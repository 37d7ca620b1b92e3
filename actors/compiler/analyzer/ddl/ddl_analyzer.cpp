#include "actors/compiler/analyzer/ddl/ddl_analyzer.hpp"

#include <utility>

#include "actors/compiler/analyzer/analyzer.hpp"
#include "actors/compiler/analyzer/ddl/statements.hpp"
#include "parser/parameter_value.hpp"

namespace hq {
namespace {

/// Each statement looks its functions up in the catalog, so there is nothing to load.
StatementPlan plan_ddl(const ast::ReloadFunctions&, const DdlAnalysis&) {
  return {};
}

}  // namespace

StatementPlan ddl_plan(ddl::Operation operation, std::vector<std::string> columns) {
  StatementPlan plan;
  for (const std::string& name : columns) {
    plan.result_fields.push_back({name, TypeKind::string});
  }
  plan.ddl = std::make_shared<const DdlWork>(DdlWork{std::move(operation), std::move(columns)});
  return plan;
}

std::string DdlAnalysis::text(SourceRange range) const {
  std::string written = context.text.substr(range.offset, range.length);
  if (has_parameter(written)) {
    throw unsupported("A parameter in text that is kept, such as a view, a macro or a default,", range);
  }
  return written;
}

StatementPlan analyze_generated(std::string text, Settings settings, const DdlAnalysis& analysis) {
  const StatementContext& outer = analysis.context;
  const StatementContext context{.session_id = outer.session_id,
                                 .statement_id = outer.statement_id,
                                 .text = std::move(text),
                                 .user = outer.user,
                                 .remote = outer.remote,
                                 .role = outer.role,
                                 .database = outer.database,
                                 .warehouse = outer.warehouse,
                                 .settings = std::move(settings),
                                 .start_time = outer.start_time};
  try {
    return analyze(*parse_statement(context.text), context, analysis.catalog);
  } catch (const Error& error) {
    throw Error(error.kind(), error.code(), error.message());
  }
}

StatementPlan analyze_ddl(const ast::Statement& statement, const StatementContext& context,
                          Catalog& catalog) {
  const DdlAnalysis analysis{context, catalog};
  return std::visit(
      [&](const auto& node) -> StatementPlan {
        if constexpr (requires { plan_ddl(node, analysis); }) {
          return plan_ddl(node, analysis);
        } else {
          throw internal_error("A statement that is not DDL reached the DDL analyzer");
        }
      },
      statement.node);
}

}  // namespace hq
