#pragma once

#include <vector>

#include "actors/compiler/analyzer/analysis.hpp"
#include "parser/ast/query.hpp"

namespace hq {

/// The rows of `scan` that a TABLESAMPLE clause chooses. `scope` names the scan's columns.
PlanPtr sample_table(TableScan scan, const ast::TableSample& sample, const Scope& scope,
                     const Environment& environment);

/// Which of `count` buckets a row with these keys belongs in, by the hash that `table` uses.
ExprPtr bucket_number(const Table& table, int count, std::vector<ExprPtr> keys, const Analysis& analysis);

}  // namespace hq
