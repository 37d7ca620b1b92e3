#pragma once

#include "actors/compiler/analyzer/analysis.hpp"
#include "parser/ast/ddl.hpp"
#include "parser/ast/dml.hpp"

// Statements that write a query's rows. Each returns the statement's sinks, which may be none.
namespace hq {

std::vector<PlanPtr> analyze_insert(const ast::Insert& insert, const Environment& environment);

std::vector<PlanPtr> analyze_create_table_as(const ast::CreateTable& create, const Environment& environment);

}  // namespace hq
