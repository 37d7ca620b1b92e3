#include <fmt/core.h>

#include <algorithm>

#include "actors/compiler/analyzer/ddl/table_definition.hpp"
#include "actors/compiler/analyzer/query_checks.hpp"
#include "core/ascii.hpp"

namespace hq {
namespace {

bool has_macro(const std::string& name, Catalog& catalog) {
  return std::ranges::any_of(catalog.macros(), [&](const MacroPtr& macro) { return macro->name == name; });
}

}  // namespace

StatementPlan plan_ddl(const ast::CreateMacro& create, const DdlAnalysis& analysis) {
  if (create.name.text.find('.') != std::string::npos) {
    throw semantic_error("A macro belongs to no database, so its name has no dot", create.name.range);
  }
  Macro macro{.name = create.name.text, .body = analysis.text(create.body->range)};
  for (const TableColumn& parameter : columns_of(create.parameters)) {
    macro.parameters.push_back({parameter.name, parameter.type});
  }
  const ColumnSet used =
      columns_of(*bind_row_expression(*create.body, macro.parameters, analysis.context, analysis.catalog));
  for (ColumnId id = 0; id < create.parameters.size(); ++id) {
    // Folding may have removed a use, so the text is asked too.
    const ast::Name& name = create.parameters[id].name;
    if (!used.contains(id) && to_lower(macro.body).find(name.text) == std::string::npos) {
      throw semantic_error(fmt::format("The macro does not use its parameter {}", name.text), name.range);
    }
  }
  return ddl_plan(ddl::SetMacro{create.name.text, std::make_shared<const Macro>(std::move(macro))});
}

StatementPlan plan_ddl(const ast::DropMacro& drop, const DdlAnalysis& analysis) {
  if (!analysis.ignores_missing(drop.if_exists) && !has_macro(drop.name.text, analysis.catalog)) {
    throw semantic_error(ErrorCode::invalid_function, "There is no macro " + drop.name.text, drop.name.range);
  }
  return ddl_plan(ddl::SetMacro{drop.name.text});
}

}  // namespace hq
