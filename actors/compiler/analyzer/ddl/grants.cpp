#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "actors/compiler/analyzer/ddl/statements.hpp"
#include "actors/messages/access.hpp"
#include "core/ascii.hpp"

// Who may change or list roles and grants is checked when the statement runs, on what the catalog holds then.
namespace hq {
namespace {

constexpr size_t max_role_name = 128;

Principal principal_of(const ast::Principal& principal) {
  return {principal.is_role, principal.name.text};
}

std::vector<Principal> principals_of(const ast::Principals& syntax) {
  std::set<Principal> principals;
  for (const ast::Principal& principal : syntax) {
    principals.insert(principal_of(principal));
  }
  return {principals.begin(), principals.end()};
}

ddl::Secured secured_of(const ast::TableName& name, const DdlAnalysis& analysis) {
  if (name.name.empty()) {
    return {analysis.catalog.database(name.database, name.range)->name};
  }
  const TablePtr table = analysis.stored_table(name);
  if (table->temporary) {
    throw semantic_error(fmt::format("{} is temporary, so it has no privileges", table->qualified_name()),
                         name.range);
  }
  return {table->database, table->name};
}

}  // namespace

StatementPlan plan_ddl(const ast::CreateRole& create, const DdlAnalysis&) {
  const std::string& name = create.name.text;
  if (name.empty() || name.size() > max_role_name || name == "all" || name == "default" || name == "none") {
    throw semantic_error(
        fmt::format("Invalid role name '{}': it has up to {} characters, and is not ALL, DEFAULT or NONE",
                    name, max_role_name),
        create.name.range);
  }
  return ddl_plan(ddl::CreateRole{name});
}

StatementPlan plan_ddl(const ast::DropRole& drop, const DdlAnalysis&) {
  if (drop.name.text == admin_role || drop.name.text == public_role) {
    throw semantic_error(fmt::format("The role {} cannot be dropped", drop.name.text), drop.name.range);
  }
  return ddl_plan(ddl::DropRole{drop.name.text});
}

StatementPlan plan_ddl(const ast::SetRole& set, const DdlAnalysis&) {
  const std::string& name = set.name.text;
  return ddl_plan(ddl::SetRole{name == "all" ? "" : name == "none" ? public_role : name});
}

StatementPlan plan_ddl(const ast::Grant& grant, const DdlAnalysis& analysis) {
  std::set<std::string> privileges;
  for (const ast::Name& privilege : grant.privileges) {
    privileges.insert(to_upper(privilege.text));
  }
  return ddl_plan(
      ddl::ChangeGrants{.revoke = grant.revoke,
                        .object = secured_of(grant.name, analysis),
                        .names = privileges.contains("ALL")
                                     ? std::vector<std::string>(all_privileges.begin(), all_privileges.end())
                                     : std::vector(privileges.begin(), privileges.end()),
                        .principals = principals_of(grant.principals),
                        .option = grant.option});
}

StatementPlan plan_ddl(const ast::GrantRoles& grant, const DdlAnalysis&) {
  std::set<std::string> roles;
  for (const ast::Name& role : grant.roles) {
    if (role.text == public_role) {
      throw semantic_error("Every user has the role public, so it cannot be granted or revoked", role.range);
    }
    roles.insert(role.text);
  }
  const std::vector<Principal> principals = principals_of(grant.principals);
  if (std::ranges::count(principals, Principal{true, public_role}) > 0) {
    throw semantic_error("The role public cannot be a member of another");
  }
  return ddl_plan(ddl::ChangeGrants{.revoke = grant.revoke,
                                    .names = std::vector(roles.begin(), roles.end()),
                                    .principals = principals,
                                    .option = grant.option});
}

StatementPlan plan_ddl(const ast::ShowPrivileges& show, const DdlAnalysis& analysis) {
  using enum ast::ShowPrivileges::Kind;
  const Principal principal = principal_of(show.principal.value_or(ast::Principal()));
  switch (show.kind) {
    case roles:
    case current_roles:
      return ddl_plan(ddl::ShowRoles{show.kind == current_roles}, {"role"});
    case role_grant:
      return ddl_plan(ddl::ShowRolesOf{principal}, {"role", "grant_option", "grant_time", "grantor"});
    case principals:
      return ddl_plan(
          ddl::ShowPrincipals{principal.name},
          {"principal_name", "principal_type", "grant_option", "grantor", "grantor_type", "grant_time"});
    case grant:
      break;
  }
  ddl::ShowGrants listing;
  if (show.principal) {
    listing.principal = principal;
  }
  if (show.name) {
    listing.object = secured_of(*show.name, analysis);
  }
  return ddl_plan(std::move(listing),
                  {"database", "table", "partition", "column", "principal_name", "principal_type",
                   "privilege", "grant_option", "grant_time", "grantor"});
}

}  // namespace hq
