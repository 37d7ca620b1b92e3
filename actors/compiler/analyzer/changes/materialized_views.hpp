#pragma once

#include "actors/compiler/analyzer/analysis.hpp"
#include "parser/ast/statement.hpp"

// Statements that fill a materialized view. Each returns the statement's sinks, which may be none.
namespace hq {

std::vector<PlanPtr> analyze_create_materialized_view(const ast::CreateMaterializedView& create,
                                                      const Environment& environment);

std::vector<PlanPtr> analyze_rebuild(const ast::TableName& name, const Environment& environment);

}  // namespace hq
