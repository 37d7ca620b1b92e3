#pragma once

#include "actors/messages/catalog.hpp"
#include "actors/messages/statement_plan.hpp"
#include "parser/ast/statement.hpp"

namespace hq {

/// Resolves a statement's names and types, and plans it as written. It reads the catalog and changes nothing.
/// Throws a semantic error, placed in `context.text`.
StatementPlan analyze(const ast::Statement& statement, const StatementContext& context, Catalog& catalog);

}  // namespace hq
