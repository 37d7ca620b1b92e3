#pragma once

#include <vector>

#include "parser/actions/sources.hpp"

// `FROM UNIQUEJOIN [PRESERVE] t (keys), ...` keeps the keys that any preserved table has, or that all tables
// have. It has no node of its own, and is spelled as ordinary joins.
namespace hq::syntax {

struct UniqueSource {
  bool preserved = false;
  ast::TableRefPtr table;
  ast::Expressions keys;
};
using UniqueSources = std::vector<UniqueSource>;

HeldSource unique_join(Context& c, const Token& first, Held<UniqueSources> sources);

/// Those joins put the preserved tables first, which a bare `*` would show. So the two are refused together.
void note_select_item(Context& c, const ast::Expression& item);

}  // namespace hq::syntax
