#include "tools/hqd/metastore/served_catalog.hpp"

#include <algorithm>

#include "core/ascii.hpp"
#include "tools/hqd/log.hpp"
#include "tools/hqd/metastore/conversions.hpp"
#include "tools/hqd/metastore/error_numbers.hpp"
#include "tools/hqd/metastore/partition_filter.hpp"

namespace hq::hms {
namespace {

/// As `matches_like` takes it.
std::string like_pattern(std::string_view pattern) {
  std::string like;
  for (size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] == '*') {
      like += i > 0 && pattern[i - 1] == '.' ? '*' : '%';
    } else {
      like +=
          pattern[i] == '_' || pattern[i] == '%' ? std::string{'\\', pattern[i]} : std::string{pattern[i]};
    }
  }
  return like;
}

}  // namespace

DatabaseDefinition ServedCatalog::database(Text name) const {
  std::optional<DatabaseDefinition> found = catalog.find_database(without_catalog(name));
  if (!found) {
    throw Error(ErrorKind::semantic, missing_database, "There is no database named " + without_catalog(name));
  }
  return std::move(*found);
}

TableDefinition ServedCatalog::table(Text database, Text name) const {
  std::optional<TableDefinition> found = catalog.find_table(without_catalog(database), name);
  if (!found) {
    throw Error(ErrorKind::semantic, missing_table,
                without_catalog(database) + "." + name + " table not found");
  }
  return std::move(*found);
}

void ServedCatalog::log_change(std::string_view change, Text database, Text table) const {
  const std::string object = without_catalog(database) + (table.empty() ? "" : "." + table);
  server::log_event("metastore", {{"peer", peer}, {"change", std::string(change)}, {"object", object}});
}

DroppedFiles dropped_files(bool delete_files, const Hints& hints) {
  const auto purge = hints.values.find("ifPurge");
  if (!delete_files) {
    return DroppedFiles::keep;
  }
  return purge != hints.values.end() && equals_ignoring_case(purge->second, "true") ? DroppedFiles::purge
                                                                                    : DroppedFiles::trash;
}

void refuse_new_code(const NamedValues& before, const NamedValues& after) {
  for (const auto& [key, value] : after) {
    const auto old = before.find(key);
    if (key.starts_with("hq.serde.") && (old == before.end() || old->second != value)) {
      throw Error(ErrorKind::semantic, "The property " + key + " cannot be set through the metastore's port");
    }
  }
}

std::vector<std::string> matching_names(std::vector<std::string> names, Text patterns) {
  std::vector<std::string> likes;
  for (const std::string_view pattern : split(patterns, '|')) {
    likes.push_back(like_pattern(to_lower(trim(pattern))));
  }
  std::erase_if(names, [&](Text name) {
    return !patterns.empty() &&
           std::ranges::none_of(likes, [&](Text like) { return matches_like(name, like); });
  });
  return names;
}

}  // namespace hq::hms
