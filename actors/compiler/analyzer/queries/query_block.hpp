#pragma once

#include "actors/compiler/analyzer/analysis.hpp"
#include "parser/ast/query.hpp"

namespace hq {

/// Plans one SELECT, with the ordering and limit of `query`, whose body it is.
Relation analyze_select(const ast::Select& select, const ast::Query& query, const Environment& environment);

}  // namespace hq
