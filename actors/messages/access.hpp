#pragma once

#include <array>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "actors/messages/catalog.hpp"

namespace hq {

/// The two roles that always exist.
inline constexpr const char* admin_role = "admin";
inline constexpr const char* public_role = "public";

inline constexpr std::array<const char*, 4> all_privileges = {"DELETE", "INSERT", "SELECT", "UPDATE"};

/// A privilege that a statement needs.
struct Need {
  std::string_view privilege;
  bool with_grant_option = false;
};

/// What one user may do, by the roles that the catalog held when this was made. Each `require` throws
/// `access_denied`.
class Access {
 public:
  /// Of the user of the catalog's statement. A local one is an administrator, and costs no look-up.
  explicit Access(Catalog& catalog);
  /// Of any user, with all roles.
  Access(Catalog& catalog, std::string user);

  const std::string& user() const { return user_; }
  /// Those that count, with the roles that they are members of.
  const std::set<std::string>& roles() const { return roles_; }

  bool is_administrator() const { return roles_.contains(admin_role); }
  /// Whether it is the user, or one of those roles.
  bool acts_as(const Principal& principal) const;
  /// An administrator counts as the owner of everything, and an owner has every privilege.
  bool owns(const Table& table) const;
  bool owns(const Database& database) const;
  bool has(Need need, const Table& table) const;
  bool has(Need need, const Database& database) const;
  /// Whether the user may grant and revoke the role, and list its members.
  bool administers(const Role& role) const;

  /// `action` completes "only an administrator may".
  void require_administrator(std::string_view action, Position position = {}) const;
  void require_owner(const Table& table, Position position = {}) const;
  void require_owner(const Database& database, Position position = {}) const;
  void require(Need need, const Table& table, Position position = {}) const;
  void require(Need need, const Database& database, Position position = {}) const;

 private:
  bool is_granted(Need need, const Grants& grants) const;

  Catalog* catalog_;
  std::string user_;
  std::set<std::string> roles_;
};

/// "Permission denied: `reason`".
Error access_denied(std::string_view reason, Position position = {});

/// All roles by name, the two that always exist included.
std::vector<Role> all_roles(Catalog& catalog);
/// Throws a semantic error if there is none.
const Role& role_named(const std::vector<Role>& roles, std::string_view name);
/// The roles that a principal is a member of, directly or through others.
std::set<std::string> roles_of(const Principal& principal, const std::vector<Role>& roles);
/// Those whom `hive.users.in.admin.role` names.
std::vector<std::string> configured_administrators(const Settings& settings);

Principal owner_of(const Table& table);
Principal owner_of(const Database& database);

}  // namespace hq
