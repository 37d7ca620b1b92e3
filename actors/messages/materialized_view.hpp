#pragma once

#include <span>
#include <string>

#include "actors/messages/catalog.hpp"

namespace hq {

/// A materialized view is a managed table that remembers its query.
inline bool is_materialized_view(const Table& table) {
  return table.kind == TableKind::managed && !table.view_text.empty();
}

/// `true` or `false`, as ENABLE and DISABLE REWRITE have set it.
constexpr const char* rewrite_enabled_property = "hq.view.rewrite.enabled";

/// Notes in a materialized view's properties what its query reads, and the state that this is in now.
void note_sources(Properties& properties, std::span<const TablePtr> sources, Catalog& catalog);
/// Takes those notes over from the properties of another record of the view.
void copy_source_notes(const Properties& from, Properties& to);
/// Whether a file or a definition of the view's sources has changed since then, by whatever program.
bool is_outdated(const Table& view, Catalog& catalog);

}  // namespace hq
