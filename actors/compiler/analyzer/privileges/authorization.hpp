#pragma once

#include "actors/messages/catalog.hpp"
#include "parser/ast/statement.hpp"

namespace hq {

/// Throws unless the user may do what the statement does to the objects and paths that it names. A kind of
/// statement without a rule is for administrators. What queries read and call is checked as they are
/// analysed: see query_guard.hpp.
void authorize(const ast::Statement& statement, Catalog& catalog);

}  // namespace hq
