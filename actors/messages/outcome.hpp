#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/type.hpp"

namespace hq {

/// What a statement that succeeded leaves for its session.
struct Outcome {
  /// Of the rows to fetch; none when the statement returns no rows.
  std::vector<Field> fields;
  /// After USE.
  std::optional<std::string> database;
  /// After SET ROLE.
  std::optional<std::string> role;
};

using OutcomePtr = std::shared_ptr<const Outcome>;

}  // namespace hq
