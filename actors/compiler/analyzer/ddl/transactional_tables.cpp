#include "actors/compiler/analyzer/ddl/transactional_tables.hpp"

#include <fmt/core.h>

#include <string>
#include <vector>

#include "actors/messages/table_properties.hpp"
#include "core/ascii.hpp"

namespace hq {
namespace {

constexpr const char* transactional_key = "transactional";
constexpr const char* transactional_kind_key = "transactional_properties";

/// A key in another letter case has just been set, and so outranks the one in lower case.
void lower_property(Properties& properties, const std::string& key) {
  std::vector<std::string> spellings;
  for (const auto& property : properties) {
    if (equals_ignoring_case(property.first, key)) {
      spellings.insert(spellings.begin(), property.first);
    }
  }
  for (const std::string& spelling : spellings) {
    std::string value = to_lower(properties.extract(spelling).mapped());
    properties[key] = std::move(value);
  }
}

}  // namespace

bool is_transactional(const Table& table) {
  return is_set(table.properties, transactional_key);
}

bool is_insert_only(const Table& table) {
  const auto kind = table.properties.find(transactional_kind_key);
  return is_transactional(table) && kind != table.properties.end() && kind->second == "insert_only";
}

void settle_transactional(Table& table, const Table* before) {
  const auto refuse = [&](std::string_view problem) {
    return semantic_error(fmt::format("Table {} {}", table.qualified_name(), problem));
  };
  if (table.kind == TableKind::view) {
    return;
  }
  lower_property(table.properties, transactional_key);
  lower_property(table.properties, transactional_kind_key);
  if (!is_transactional(table)) {
    if (before != nullptr && is_transactional(*before)) {
      throw refuse("is transactional, and that cannot be undone");
    }
    const auto declared = table.properties.find(transactional_key);
    if (declared != table.properties.end() && declared->second != "false") {
      throw refuse("must have 'true' or 'false' as its property transactional");
    }
    return;
  }
  const std::string& kind = table.properties.try_emplace(transactional_kind_key, "default").first->second;
  if (kind != "default" && kind != "insert_only") {
    throw refuse("must have 'default' or 'insert_only' as its transactional_properties");
  }
  if (before != nullptr && is_transactional(*before) && !is_insert_only(*before) && is_insert_only(table)) {
    throw refuse("is fully transactional, and cannot become insert_only");
  }
  if (table.kind == TableKind::external &&
      (before == nullptr || before->kind != table.kind || !is_transactional(*before))) {
    throw refuse(
        "cannot be both external and transactional. An external table reads the folders of a "
        "transactional one without the property");
  }
  if (!is_insert_only(table) && !table.storage.format.input_format.ends_with(".OrcInputFormat")) {
    throw refuse(
        "must be stored as ORC to be transactional, or else be insert_only. UPDATE, DELETE and MERGE "
        "need neither");
  }
}

}  // namespace hq
