#pragma once

#include "actors/compiler/analyzer/analysis.hpp"
#include "parser/ast/query.hpp"

namespace hq {

/// Plans a table, a subquery, a join or a lateral view.
Relation analyze_from(const ast::TableRef& from, const Environment& environment);

}  // namespace hq
