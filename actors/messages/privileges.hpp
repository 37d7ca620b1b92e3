#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

// Roles and privileges as the catalog keeps them. access.hpp works out what they allow.
namespace hq {

/// A user or a role.
struct Principal {
  bool is_role = false;
  std::string name;

  friend auto operator<=>(const Principal&, const Principal&) = default;
};

/// A privilege on a table or database, or the membership of a role, that a principal was given.
struct Grant {
  Principal principal;
  /// "SELECT", "INSERT", "UPDATE" or "DELETE"; empty for a membership.
  std::string privilege;
  /// Whether the principal may pass it on.
  bool option = false;
  std::string grantor;
  /// Seconds since 1970.
  int64_t time = 0;
};
using Grants = std::vector<Grant>;

struct Role {
  std::string name;
  Grants members;
};

}  // namespace hq
