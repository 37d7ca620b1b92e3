#pragma once

#include <map>
#include <string>

#include "serde/serde.hpp"

namespace hq {

/// How a table's JSON SerDe differs from the others, by its class and its properties.
struct JsonDialect {
  /// OpenX's class also reads arrays as records, a scalar as a list of one and numbers as timestamps.
  bool is_openx = false;
  bool skips_malformed = false;
  bool ignores_case = true;
  /// Whether a period in a key matches an underscore in a name.
  bool dots_in_keys = false;
  /// From the name of a column or a struct's field to its key.
  std::map<std::string, std::string> keys;

  const std::string& key_of(const Field& field) const {
    const auto found = keys.find(field.name);
    return found == keys.end() ? field.name : found->second;
  }
};

}  // namespace hq
