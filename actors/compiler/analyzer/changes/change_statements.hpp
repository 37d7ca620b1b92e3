#pragma once

#include "actors/compiler/analyzer/analysis.hpp"
#include "parser/ast/dml.hpp"

// Each returns the statement's sinks.
namespace hq {

// update_delete.cpp
std::vector<PlanPtr> analyze_update(const ast::Update& update, const Environment& environment);
std::vector<PlanPtr> analyze_delete(const ast::Delete& removal, const Environment& environment);

// merge.cpp
std::vector<PlanPtr> analyze_merge(const ast::Merge& merge, const Environment& environment);

}  // namespace hq
