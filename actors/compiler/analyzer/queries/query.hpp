#pragma once

#include "actors/compiler/analyzer/analysis.hpp"
#include "parser/ast/query.hpp"

namespace hq {

/// Plans a query of any form. The plan's columns are those of the scope, in order, and have ids of their own.
Relation analyze_query(const ast::Query& query, const Environment& environment);

}  // namespace hq
