#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "actors/messages/access.hpp"
#include "actors/messages/table_parts.hpp"
#include "actors/messages/table_properties.hpp"
#include "actors/tasks/ddl/operations.hpp"
#include "actors/tasks/move/transaction.hpp"
#include "core/ascii.hpp"

namespace hq {
namespace {

bool forget_principal(Grants& grants, const Principal& principal) {
  return std::erase_if(grants, [&](const Grant& grant) { return grant.principal == principal; }) > 0;
}

/// A grantor's second grant of the same thing only adds the option.
void add_grant(Grants& grants, Grant added) {
  for (Grant& grant : grants) {
    if (grant.principal == added.principal && grant.privilege == added.privilege &&
        grant.grantor == added.grantor) {
      grant.option = grant.option || added.option;
      return;
    }
  }
  grants.push_back(std::move(added));
}

/// Takes back what `revocable` picks, or only its option. False if it picks nothing.
template <class Predicate>
bool revoke_grants(Grants& grants, bool only_option, Predicate revocable) {
  if (!only_option) {
    return std::erase_if(grants, revocable) > 0;
  }
  bool found = false;
  for (Grant& grant : grants) {
    if (revocable(grant)) {
      grant.option = false;
      found = true;
    }
  }
  return found;
}

template <class Object>
std::shared_ptr<const Object> with_changed_privileges(Object object, const ddl::ChangeGrants& change,
                                                      const Access& access, const StatementContext& context) {
  // Everybody owns `default`, and a database's grants reach the tables of others.
  const bool revokes_any = std::same_as<Object, Table> ? access.owns(object) : access.is_administrator();
  for (const Principal& principal : change.principals) {
    if (change.revoke) {
      const auto revocable = [&](const Grant& grant) {
        return grant.principal == principal && std::ranges::count(change.names, grant.privilege) > 0 &&
               (revokes_any || grant.grantor == access.user());
      };
      if (!revoke_grants(object.grants, change.option, revocable)) {
        throw semantic_error(fmt::format("Cannot revoke {} from {}: {} no such grant on {}",
                                         join(change.names, ", "), principal.name,
                                         revokes_any ? "there is" : "you have made", object.name));
      }
      continue;
    }
    for (const std::string& privilege : change.names) {
      access.require({privilege, true}, object);
      add_grant(object.grants, {principal, privilege, change.option, access.user(), start_seconds(context)});
    }
  }
  return std::make_shared<const Object>(std::move(object));
}

Role with_changed_members(const std::string& name, const std::vector<Role>& roles,
                          const ddl::ChangeGrants& change, const Access& access,
                          const StatementContext& context) {
  Role role = role_named(roles, name);
  if (!access.administers(role)) {
    throw access_denied(fmt::format("user {} lacks the ADMIN OPTION of role {}", access.user(), name));
  }
  for (const Principal& principal : change.principals) {
    if (change.revoke) {
      if (!revoke_grants(role.members, change.option,
                         [&](const Grant& grant) { return grant.principal == principal; })) {
        throw semantic_error(
            fmt::format("Cannot revoke role {} from {}, who was not granted it", name, principal.name));
      }
    } else if (principal.is_role &&
               (principal.name == name || roles_of({true, name}, roles).contains(principal.name))) {
      throw semantic_error(
          fmt::format("Cannot grant role {} to role {}: that would make a cycle", name, principal.name));
    } else if (const auto member = std::ranges::find(role.members, principal, &Grant::principal);
               member != role.members.end()) {
      member->option = member->option || change.option;
    } else {
      role.members.push_back({principal, "", change.option, access.user(), start_seconds(context)});
    }
  }
  return role;
}

/// A later role of the same name must not inherit anything, so what this one owns goes to `admin`.
void forget_role(const Principal& role, Transaction& transaction, Catalog& catalog) {
  for (const std::string& name : catalog.database_names()) {
    Database database = *catalog.database(name);
    const bool is_owner = owner_of(database) == role;
    if (forget_principal(database.grants, role) || is_owner) {
      database.owner = is_owner ? admin_role : database.owner;
      transaction.change(change::PutDatabase{std::make_shared<const Database>(std::move(database))});
    }
  }
  for (const TablePtr& stored : all_tables(catalog)) {
    Table table = *stored;
    const bool is_owner = owner_of(table) == role;
    if (forget_principal(table.grants, role) || is_owner) {
      table.owner = is_owner ? admin_role : table.owner;
      transaction.put(std::move(table));
    }
  }
}

}  // namespace

void execute(const ddl::CreateRole& create, DdlRun& run) {
  Access(run.catalog).require_administrator("create a role");
  Transaction transaction(run.catalog);
  if (std::ranges::count(all_roles(run.catalog), create.name, &Role::name) > 0) {
    throw semantic_error(fmt::format("Role {} already exists", create.name));
  }
  transaction.change(change::PutRole{{create.name}});
  transaction.commit();
}

void execute(const ddl::DropRole& drop, DdlRun& run) {
  Access(run.catalog).require_administrator("drop a role");
  Transaction transaction(run.catalog);
  std::vector<Role> roles = all_roles(run.catalog);
  const Principal dropped{true, role_named(roles, drop.name).name};
  for (Role& role : roles) {
    if (forget_principal(role.members, dropped)) {
      transaction.change(change::PutRole{role});
    }
  }
  forget_role(dropped, transaction, run.catalog);
  transaction.change(change::DropRole{drop.name});
  transaction.commit();
}

void execute(const ddl::SetRole& set, DdlRun& run) {
  if (!run.context.remote && !set.name.empty() && set.name != admin_role) {
    throw semantic_error(
        "A local session always has the role admin. To try a user's privileges, set hq.run.as");
  }
  if (run.context.remote && !set.name.empty() &&
      !Access(run.catalog, run.context.user).roles().contains(set.name)) {
    throw access_denied(fmt::format("user {} does not belong to role {}", run.context.user, set.name));
  }
  run.role = set.name;
}

void execute(const ddl::ChangeGrants& change, DdlRun& run) {
  Transaction transaction(run.catalog);
  const Access access(run.catalog);
  const std::vector<Role> roles = all_roles(run.catalog);
  for (const Principal& principal : change.principals) {
    if (principal.is_role) {
      role_named(roles, principal.name);
    }
  }
  if (!change.object) {
    for (const std::string& name : change.names) {
      transaction.change(change::PutRole{with_changed_members(name, roles, change, access, run.context)});
    }
  } else if (change.object->table.empty()) {
    const DatabasePtr database = run.catalog.database(change.object->database);
    transaction.change(change::PutDatabase{with_changed_privileges(*database, change, access, run.context)});
  } else {
    const TablePtr table = run.catalog.find_table(change.object->database, change.object->table);
    if (!table) {
      throw execution_error(
          fmt::format("Another session dropped {} while this statement ran", change.object->table));
    }
    transaction.change(change::PutTable{with_changed_privileges(*table, change, access, run.context)});
  }
  transaction.commit();
}

}  // namespace hq
