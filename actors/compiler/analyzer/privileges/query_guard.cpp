#include "actors/compiler/analyzer/privileges/query_guard.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "actors/compiler/analyzer/privileges/storage_guard.hpp"
#include "actors/messages/access.hpp"

namespace hq {
namespace {

constexpr std::array<std::string_view, 4> host_functions = {"in_file", "java_method", "reflect", "reflect2"};

const Table* innermost_view(const Expansion* expansion) {
  while (expansion != nullptr && expansion->view == nullptr) {
    expansion = expansion->parent;
  }
  return expansion != nullptr ? expansion->view : nullptr;
}

}  // namespace

void check_read(const Table& table, const ast::NamedTable& reference, const Environment& environment) {
  Catalog& catalog = environment.analysis.catalog();
  const Access access(catalog);
  if (access.is_administrator()) {
    return;
  }
  const Table* view = innermost_view(environment.expansion);
  // A materialized view is rebuilt on the privileges of whoever does it.
  if (view == nullptr || view->kind != TableKind::view) {
    access.require({"SELECT", environment.analysis.defines_view()}, table,
                   view ? Position() : reference.name.range);
    if (!reference.properties.empty()) {
      // What a user's SerDe does with a property is not known.
      StorageGuard guard(catalog, access);
      guard.check_classes({table.storage.format.serde});
      guard.check_properties(reference.properties);
    }
  } else if (table.temporary) {
    throw access_denied(fmt::format("the temporary table {} would stand in for one that view {} reads",
                                    table.qualified_name(), view->qualified_name()));
  } else if (!view->view_author.empty() && !Access(catalog, view->view_author).has({"SELECT", true}, table)) {
    throw access_denied(fmt::format("user {}, who wrote view {}, lacks SELECT WITH GRANT OPTION on {}",
                                    view->view_author, view->qualified_name(), table.qualified_name()));
  }
}

void check_function(std::string_view name, SourceRange range, Catalog& catalog) {
  if (std::ranges::count(host_functions, name) > 0) {
    Access(catalog).require_administrator(fmt::format("call {}", name), range);
  }
}

}  // namespace hq
