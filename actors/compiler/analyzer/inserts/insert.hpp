#pragma once

#include "actors/compiler/analyzer/analysis.hpp"
#include "parser/ast/ddl.hpp"
#include "parser/ast/dml.hpp"

// Statements that write a query's rows. Each returns the statement's sinks, which may be none.
namespace hq {

std::vector<PlanPtr> analyze_insert(const ast::Insert& insert, const Environment& environment);

std::vector<PlanPtr> analyze_create_table_as(const ast::CreateTable& create, const Environment& environment);

/// Fills all of a table that was made to fit `rows`. Its types differ only where a format lacks one.
PlanPtr plan_whole_table_sink(const PlanPtr& rows, Destination::Kind kind, const TablePtr& table,
                              size_t number, Analysis& analysis);

}  // namespace hq
