#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "parser/ast/name.hpp"

// Roles and privileges.
namespace hq::ast {

/// `USER name` or `ROLE name`.
struct Principal {
  bool is_role = false;
  /// A user's keeps its written case.
  Name name;
};
using Principals = std::vector<Principal>;

struct CreateRole {
  Name name;
};

struct DropRole {
  Name name;
};

struct SetRole {
  /// Also "all" or "none".
  Name name;
};

/// GRANT or REVOKE of privileges.
struct Grant {
  bool revoke = false;
  /// "select", "insert", "update", "delete" or "all".
  Names privileges;
  /// A table, or a database, whose `name.name` is then empty.
  TableName name;
  Principals principals;
  /// WITH GRANT OPTION, or GRANT OPTION FOR.
  bool option = false;
};

/// GRANT or REVOKE of roles.
struct GrantRoles {
  bool revoke = false;
  Names roles;
  Principals principals;
  /// WITH ADMIN OPTION, or ADMIN OPTION FOR.
  bool option = false;
};

struct ShowPrivileges {
  enum class Kind : uint8_t { roles, current_roles, role_grant, principals, grant };
  Kind kind = Kind::roles;
  std::optional<Principal> principal;
  /// As in `Grant`; nothing for all objects.
  std::optional<TableName> name;
};

}  // namespace hq::ast
