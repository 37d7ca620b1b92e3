#pragma once

#include "actors/compiler/analyzer/analysis.hpp"
#include "parser/ast/query.hpp"

namespace hq {

/// Plans UNION, INTERSECT or EXCEPT. The first operand names the columns.
Relation analyze_set_operation(const ast::SetOperation& operation, const Environment& environment);

}  // namespace hq
