#pragma once

#include <string_view>

#include "actors/compiler/analyzer/analysis.hpp"
#include "parser/ast/query.hpp"

// What a query may read and call. Each check throws `access_denied`.
namespace hq {

/// In a view's text the privileges of its author count, and elsewhere the user's.
void check_read(const Table& table, const ast::NamedTable& reference, const Environment& environment);

/// Functions that reach the host are for administrators, in a view too.
void check_function(std::string_view name, SourceRange range, Catalog& catalog);

}  // namespace hq
