#pragma once

#include "actors/messages/catalog.hpp"
#include "actors/messages/statement_plan.hpp"
#include "parser/ast/statement.hpp"

namespace hq {

/// The explained statement's plan, marked for printing; or for EXPLAIN AST, the lines as rows.
StatementPlan analyze_explain(const ast::Explain& explain, SourceRange range, const StatementContext& context,
                              Catalog& catalog);

}  // namespace hq
