#include <fmt/core.h>

#include "actors/compiler/analyzer/ddl/table_definition.hpp"
#include "actors/messages/data_folder.hpp"
#include "core/ascii.hpp"
#include "core/overloaded.hpp"
#include "serde/file_system.hpp"

namespace hq {

StatementPlan plan_ddl(const ast::CreateDatabase& create, const DdlAnalysis& analysis) {
  check_database_name(create.name);
  const StatementContext& context = analysis.context;
  Database database{.name = create.name.text,
                    .comment = create.comment.value_or(""),
                    .location = create.location ? user_location(*create.location, context)
                                                : child_path(data_folder(context), create.name.text + ".db"),
                    .owner = context.user};
  set_properties(database.properties, create.properties);
  return ddl_plan(
      ddl::CreateDatabase{std::make_shared<const Database>(std::move(database)), create.if_not_exists});
}

StatementPlan plan_ddl(const ast::AlterDatabase& alter, const DdlAnalysis& analysis) {
  const DatabasePtr before = analysis.catalog.database(alter.name.text, alter.name.range);
  Database after = *before;
  std::visit(
      Overloaded{
          [&](const ast::alter::SetProperties& set) { set_properties(after.properties, set.properties); },
          [&](const ast::alter::SetOwner& set) {
            after.owner = set.name;
            after.owner_kind = to_upper(set.kind);
          },
          [&](const ast::alter::SetLocation& set) {
            after.location = absolute_user_location(set.location, analysis.context);
          },
      },
      alter.action);
  return ddl_plan(ddl::AlterDatabase{before, std::make_shared<const Database>(std::move(after))});
}

StatementPlan plan_ddl(const ast::DropDatabase& drop, const DdlAnalysis& analysis) {
  if (drop.if_exists && !analysis.catalog.find_database(drop.name.text)) {
    return {};
  }
  if (analysis.catalog.database(drop.name.text, drop.name.range)->name == "default") {
    throw semantic_error("The database default cannot be dropped", drop.name.range);
  }
  return ddl_plan(ddl::DropDatabase{drop.name.text, drop.cascade});
}

StatementPlan plan_ddl(const ast::UseDatabase& use, const DdlAnalysis& analysis) {
  return ddl_plan(ddl::UseDatabase{analysis.catalog.database(use.name.text, use.name.range)->name});
}

}  // namespace hq
