#pragma once

#include "actors/compiler/analyzer/analysis.hpp"
#include "parser/ast/query.hpp"

namespace hq {

/// Joins the two sides of `syntax`, which have been planned.
Relation join_relations(Relation left, const Relation& right, const ast::Join& syntax,
                        const Environment& environment);

}  // namespace hq
