#pragma once

#include "actors/messages/table.hpp"

namespace hq {

/// A materialized view is a managed table that remembers its query.
inline bool is_materialized_view(const Table& table) {
  return table.kind == TableKind::managed && !table.view_text.empty();
}

}  // namespace hq
