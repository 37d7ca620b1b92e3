#include <fmt/core.h>

#include <algorithm>

#include "actors/messages/access.hpp"
#include "actors/messages/table_parts.hpp"
#include "actors/tasks/ddl/operations.hpp"

namespace hq {
namespace {

std::string principal_type(const Principal& principal) {
  return principal.is_role ? "ROLE" : "USER";
}

std::string option_cell(const Grant& grant) {
  return grant.option ? "true" : "false";
}

std::string time_cell(const Grant& grant) {
  return std::to_string(grant.time * 1000);
}

/// With those members of `admin` that only the setting names.
Grants members_of(const Role& role, const Settings& settings) {
  Grants members = role.members;
  if (role.name == admin_role) {
    for (const std::string& user : configured_administrators(settings)) {
      members.push_back({.principal = {.name = user}, .option = true});
    }
  }
  return members;
}

/// With the owner's.
Grants privileges_on(const Table& table) {
  Grants grants = table.grants;
  for (const char* privilege : all_privileges) {
    grants.push_back({owner_of(table), privilege, true, table.owner, table.created});
  }
  return grants;
}

void require_self(const Principal& principal, const Access& access) {
  if (!access.acts_as(principal)) {
    access.require_administrator("list what another user or role was granted");
  }
}

}  // namespace

void execute(const ddl::ShowRoles& show, DdlRun& run) {
  const Access access(run.catalog);
  if (!show.only_current) {
    access.require_administrator("list all roles");
  }
  for (const Role& role : all_roles(run.catalog)) {
    if (!show.only_current || access.roles().contains(role.name)) {
      run.rows.push_back({role.name});
    }
  }
}

void execute(const ddl::ShowRolesOf& show, DdlRun& run) {
  require_self(show.principal, Access(run.catalog));
  const std::vector<Role> roles = all_roles(run.catalog);
  if (show.principal.is_role) {
    role_named(roles, show.principal.name);
  }
  for (const Role& role : roles) {
    if (role.name == public_role && !show.principal.is_role) {
      run.rows.push_back({role.name, "false", "0", ""});
    }
    for (const Grant& member : members_of(role, run.context.settings)) {
      if (member.principal == show.principal) {
        run.rows.push_back({role.name, option_cell(member), time_cell(member), member.grantor});
      }
    }
  }
}

void execute(const ddl::ShowPrincipals& show, DdlRun& run) {
  const std::vector<Role> roles = all_roles(run.catalog);
  const Role& role = role_named(roles, show.role);
  if (!Access(run.catalog).administers(role)) {
    throw access_denied(
        fmt::format("user {} lacks the ADMIN OPTION of role {}", run.context.user, role.name));
  }
  for (const Grant& member : members_of(role, run.context.settings)) {
    run.rows.push_back({member.principal.name, principal_type(member.principal), option_cell(member),
                        member.grantor, "USER", time_cell(member)});
  }
  std::ranges::sort(run.rows);
}

void execute(const ddl::ShowGrants& show, DdlRun& run) {
  const Access access(run.catalog);
  if (show.principal) {
    require_self(*show.principal, access);
  }
  const auto list = [&](const ddl::Secured& object, const Grants& grants, bool sees_all) {
    for (const Grant& grant : grants) {
      if (show.principal ? grant.principal == *show.principal : sees_all || access.acts_as(grant.principal)) {
        run.rows.push_back({object.database, object.table, "", "", grant.principal.name,
                            principal_type(grant.principal), grant.privilege, option_cell(grant),
                            time_cell(grant), grant.grantor});
      }
    }
  };
  std::vector<std::string> databases;
  std::vector<TablePtr> tables;
  if (!show.object) {
    databases = run.catalog.database_names();
    tables = all_tables(run.catalog);
  } else if (show.object->table.empty()) {
    databases = {show.object->database};
  } else {
    tables = {run.catalog.find_table(show.object->database, show.object->table)};
  }
  for (const std::string& name : databases) {
    list({name}, run.catalog.database(name)->grants, access.is_administrator());
  }
  for (const TablePtr& table : tables) {
    if (table && !table->temporary) {
      list({table->database, table->name}, privileges_on(*table), access.owns(*table));
    }
  }
  std::ranges::sort(run.rows);
}

}  // namespace hq
