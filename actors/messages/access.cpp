#include "actors/messages/access.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "actors/messages/catalog_requests.hpp"
#include "core/ascii.hpp"

namespace hq {
namespace {

std::set<std::string> roles_of_user(const std::string& user, const std::vector<Role>& roles,
                                    const Settings& settings) {
  std::set<std::string> names = roles_of({.name = user}, roles);
  names.insert(public_role);
  if (std::ranges::count(configured_administrators(settings), user) > 0) {
    names.insert(admin_role);
    names.merge(roles_of({true, admin_role}, roles));
  }
  return names;
}

std::string secured_name(const Table& table) {
  return fmt::format("{} {}", table.kind == TableKind::view ? "view" : "table", table.qualified_name());
}

Error missing_privilege(const std::string& user, Need need, const std::string& object, Position position) {
  return access_denied(fmt::format("user {} lacks {}{} on {}", user, need.privilege,
                                   need.with_grant_option ? " WITH GRANT OPTION" : "", object),
                       position);
}

}  // namespace

Access::Access(Catalog& catalog) : catalog_(&catalog), user_(catalog.context().user) {
  const StatementContext& context = catalog.context();
  if (!context.remote) {
    roles_ = {admin_role, public_role};
    return;
  }
  const std::vector<Role> roles = all_roles(catalog);
  roles_ = roles_of_user(user_, roles, context.settings);
  if (!context.role.empty()) {
    // The role may have been revoked since it was set.
    const std::string chosen = roles_.contains(context.role) ? context.role : public_role;
    roles_ = roles_of({true, chosen}, roles);
    roles_.insert({chosen, public_role});
  }
}

Access::Access(Catalog& catalog, std::string user)
    : catalog_(&catalog),
      user_(std::move(user)),
      roles_(roles_of_user(user_, all_roles(catalog), catalog.context().settings)) {}

bool Access::acts_as(const Principal& principal) const {
  return principal.is_role ? roles_.contains(principal.name) : principal.name == user_;
}

bool Access::owns(const Table& table) const {
  return is_administrator() || acts_as(owner_of(table));
}

bool Access::owns(const Database& database) const {
  return is_administrator() || (database.owner_kind != "GROUP" && acts_as(owner_of(database)));
}

bool Access::has(Need need, const Table& table) const {
  if (owns(table) || is_granted(need, table.grants)) {
    return true;
  }
  // To own the database is not enough: everybody owns `default`.
  const DatabasePtr database = catalog_->find_database(table.database);
  return database && is_granted(need, database->grants);
}

bool Access::has(Need need, const Database& database) const {
  return is_administrator() || is_granted(need, database.grants);
}

bool Access::administers(const Role& role) const {
  return is_administrator() || is_granted({.with_grant_option = true}, role.members);
}

void Access::require_administrator(std::string_view action, Position position) const {
  if (!is_administrator()) {
    throw access_denied(fmt::format("only an administrator may {}", action), position);
  }
}

void Access::require_owner(const Table& table, Position position) const {
  if (!owns(table)) {
    throw access_denied(fmt::format("user {} does not own {}", user_, secured_name(table)), position);
  }
}

void Access::require_owner(const Database& database, Position position) const {
  if (!owns(database)) {
    throw access_denied(fmt::format("user {} does not own database {}", user_, database.name), position);
  }
}

void Access::require(Need need, const Table& table, Position position) const {
  if (!has(need, table)) {
    throw missing_privilege(user_, need, secured_name(table), position);
  }
}

void Access::require(Need need, const Database& database, Position position) const {
  if (!has(need, database)) {
    throw missing_privilege(user_, need, "database " + database.name, position);
  }
}

bool Access::is_granted(Need need, const Grants& grants) const {
  return std::ranges::any_of(grants, [&](const Grant& grant) {
    return grant.privilege == need.privilege && (grant.option || !need.with_grant_option) &&
           acts_as(grant.principal);
  });
}

Error access_denied(std::string_view reason, Position position) {
  return {ErrorKind::denied, ErrorCode::generic, fmt::format("Permission denied: {}", reason), position};
}

std::vector<Role> all_roles(Catalog& catalog) {
  std::vector<Role> roles = catalog.ask({request::Roles{}})->roles;
  for (const char* name : {admin_role, public_role}) {
    if (std::ranges::count(roles, name, &Role::name) == 0) {
      roles.push_back({name});
    }
  }
  std::ranges::sort(roles, {}, &Role::name);
  return roles;
}

const Role& role_named(const std::vector<Role>& roles, std::string_view name) {
  const auto found = std::ranges::find(roles, name, &Role::name);
  if (found == roles.end()) {
    throw semantic_error(fmt::format("Role {} does not exist", name));
  }
  return *found;
}

std::set<std::string> roles_of(const Principal& principal, const std::vector<Role>& roles) {
  std::set<std::string> names;
  for (std::vector<Principal> pending = {principal}; !pending.empty();) {
    const Principal member = std::move(pending.back());
    pending.pop_back();
    for (const Role& role : roles) {
      if (std::ranges::count(role.members, member, &Grant::principal) > 0 && names.insert(role.name).second) {
        pending.push_back({true, role.name});
      }
    }
  }
  return names;
}

std::vector<std::string> configured_administrators(const Settings& settings) {
  const std::string list = settings.text("hive.users.in.admin.role");
  std::vector<std::string> users;
  for (const std::string_view entry : split(list, ',')) {
    if (!trim(entry).empty()) {
      users.emplace_back(trim(entry));
    }
  }
  return users;
}

Principal owner_of(const Table& table) {
  return {table.owner_is_role, table.owner};
}

Principal owner_of(const Database& database) {
  const bool is_role = database.owner_kind == "ROLE";
  return {is_role, is_role ? to_lower(database.owner) : database.owner};
}

}  // namespace hq
