#pragma once

#include <optional>
#include <string>

#include "actors/messages/ddl_errors.hpp"
#include "actors/messages/ddl_operations.hpp"
#include "actors/messages/statement_plan.hpp"
#include "parser/ast/statement.hpp"

namespace hq {

struct DdlAnalysis {
  const StatementContext& context;
  Catalog& catalog;

  bool setting(std::string_view name) const { return context.settings.boolean(name); }
  TablePtr table(const ast::TableName& name) const {
    return catalog.table(name.database, name.name, name.range);
  }
  /// With the catalog's own columns, so that a table whose SerDe's schema is lost can be mended or dropped.
  TablePtr stored_table(const ast::TableName& name) const {
    const TablePtr stored = catalog.find_table(name.database, name.name);
    return stored ? stored : table(name);
  }
  /// Throws if it has a `?`, whose value would be lost.
  std::string text(SourceRange range) const;
  /// Whether a DROP of something that does not exist succeeds.
  bool ignores_missing(bool if_exists) const {
    return if_exists || setting("hive.exec.drop.ignorenonexistent");
  }
};

/// `columns` names those of the result, if there is one.
StatementPlan ddl_plan(ddl::Operation operation, std::vector<std::string> columns = {});

/// Analyses a statement that hq wrote in the course of another. Its errors have no position.
StatementPlan analyze_generated(std::string text, Settings settings, const DdlAnalysis& analysis);

// databases.cpp
StatementPlan plan_ddl(const ast::CreateDatabase& create, const DdlAnalysis& analysis);
StatementPlan plan_ddl(const ast::AlterDatabase& alter, const DdlAnalysis& analysis);
StatementPlan plan_ddl(const ast::DropDatabase& drop, const DdlAnalysis& analysis);
StatementPlan plan_ddl(const ast::UseDatabase& use, const DdlAnalysis& analysis);

// create_table.cpp, view_definition.cpp, alter_table.cpp
StatementPlan plan_ddl(const ast::CreateTable& create, const DdlAnalysis& analysis);
StatementPlan plan_ddl(const ast::CreateView& create, const DdlAnalysis& analysis);
StatementPlan plan_ddl(const ast::AlterTable& alter, const DdlAnalysis& analysis);

// maintenance.cpp
StatementPlan plan_ddl(const ast::DropTable& drop, const DdlAnalysis& analysis);
StatementPlan plan_ddl(const ast::Truncate& truncate, const DdlAnalysis& analysis);
StatementPlan plan_ddl(const ast::Msck& msck, const DdlAnalysis& analysis);
StatementPlan plan_ddl(const ast::CatalogMaintenance& maintenance, const DdlAnalysis& analysis);
StatementPlan plan_ddl(const ast::Analyze& analyze, const DdlAnalysis& analysis);

// load.cpp, export_import.cpp
StatementPlan plan_ddl(const ast::Load& load, const DdlAnalysis& analysis);
StatementPlan plan_ddl(const ast::Export& exported, const DdlAnalysis& analysis);
StatementPlan plan_ddl(const ast::Import& imported, const DdlAnalysis& analysis);

// macros.cpp
StatementPlan plan_ddl(const ast::CreateMacro& create, const DdlAnalysis& analysis);
StatementPlan plan_ddl(const ast::DropMacro& drop, const DdlAnalysis& analysis);
StatementPlan plan_ddl(const ast::CreateFunction& create, const DdlAnalysis& analysis);
StatementPlan plan_ddl(const ast::DropFunction& drop, const DdlAnalysis& analysis);

// grants.cpp
StatementPlan plan_ddl(const ast::CreateRole& create, const DdlAnalysis& analysis);
StatementPlan plan_ddl(const ast::DropRole& drop, const DdlAnalysis& analysis);
StatementPlan plan_ddl(const ast::SetRole& set, const DdlAnalysis& analysis);
StatementPlan plan_ddl(const ast::Grant& grant, const DdlAnalysis& analysis);
StatementPlan plan_ddl(const ast::GrantRoles& grant, const DdlAnalysis& analysis);
StatementPlan plan_ddl(const ast::ShowPrivileges& show, const DdlAnalysis& analysis);

// locks.cpp
StatementPlan plan_ddl(const ast::Lock& lock, const DdlAnalysis& analysis);
StatementPlan plan_lock_list(const ast::Show& show, const DdlAnalysis& analysis);

// inspection.cpp
StatementPlan plan_ddl(const ast::Show& show, const DdlAnalysis& analysis);
StatementPlan plan_ddl(const ast::DescribeTable& describe, const DdlAnalysis& analysis);
StatementPlan plan_ddl(const ast::DescribeDatabase& describe, const DdlAnalysis& analysis);
StatementPlan plan_ddl(const ast::DescribeFunction& describe, const DdlAnalysis& analysis);

}  // namespace hq
