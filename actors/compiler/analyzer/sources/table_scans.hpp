#pragma once

#include <string>
#include <string_view>

#include "actors/compiler/analyzer/analysis.hpp"
#include "parser/ast/query.hpp"

namespace hq {

/// Reads all columns and partitions of a stored table, sampled if `reference` says so.
Relation scan_table(TablePtr table, const ast::NamedTable& reference, const std::string& alias,
                    const Environment& environment);

bool mentions_virtual_column(std::string_view text);

}  // namespace hq
