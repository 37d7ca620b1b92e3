#include "actors/messages/ddl_work.hpp"

#include <fmt/core.h>

#include "actors/messages/ddl_operations.hpp"
#include "actors/messages/location.hpp"
#include "core/ascii.hpp"

namespace hq {
namespace {

struct Summary {
  std::string_view title;
  /// Labels and values. Empty values are left out.
  std::vector<std::pair<std::string_view, std::string>> details;
};

Summary on_table(std::string_view title, const TablePtr& table) {
  return {title, {{"table", table->qualified_name()}}};
}

std::string column_list(std::span<const TableColumn> columns) {
  std::vector<std::string> declarations;
  for (const TableColumn& column : columns) {
    declarations.push_back(column.name + " " + column.type.name());
  }
  return join(declarations, ", ");
}

Summary creation(const Table& table) {
  const StorageDescriptor& storage = table.storage;
  if (table.kind == TableKind::view) {
    return {"Create View",
            {{"columns", column_list(storage.columns)},
             {"name", table.qualified_name()},
             {"original text", table.view_text}}};
  }
  return {"Create Table",
          {{"columns", column_list(storage.columns)},
           {"input format", storage.format.input_format},
           {"location", location_uri(storage.location)},
           {"output format", storage.format.output_format},
           {"partition columns", column_list(table.partition_keys)},
           {"serde name", storage.format.serde},
           {"name", table.qualified_name()},
           {"isExternal", table.kind == TableKind::external ? "true" : ""},
           {"isTemporary", table.temporary ? "true" : ""}}};
}

struct Summarize {
  Summary operator()(const ddl::CreateDatabase& op) {
    return {"Create Database", {{"name", op.database->name}}};
  }
  Summary operator()(const ddl::AlterDatabase& op) { return {"Alter Database", {{"name", op.after->name}}}; }
  Summary operator()(const ddl::DropDatabase& op) { return {"Drop Database", {{"name", op.name}}}; }
  Summary operator()(const ddl::UseDatabase& op) { return {"Switch Database", {{"name", op.name}}}; }
  Summary operator()(const ddl::CreateTable& op) { return creation(*op.table); }
  Summary operator()(const ddl::AlterTable& op) { return on_table("Alter Table", op.before); }
  Summary operator()(const ddl::RenameTable& op) {
    return {"Alter Table",
            {{"new name", op.database + "." + op.name}, {"old name", op.table->qualified_name()}}};
  }
  Summary operator()(const ddl::DropTable& op) { return on_table("Drop Table", op.table); }
  Summary operator()(const ddl::AddPartitions& op) { return on_table("Add Partition", op.table); }
  Summary operator()(const ddl::AlterPartitions& op) { return on_table("Alter Partition", op.table); }
  Summary operator()(const ddl::DropPartitions& op) { return on_table("Drop Partition", op.table); }
  Summary operator()(const ddl::RenamePartition& op) { return on_table("Rename Partition", op.table); }
  Summary operator()(const ddl::ExchangePartitions& op) {
    return {"Exchange Partition",
            {{"source", op.source->qualified_name()}, {"table", op.target->qualified_name()}}};
  }
  Summary operator()(const ddl::Truncate& op) { return on_table("Truncate Table", op.table); }
  Summary operator()(const ddl::RewriteFiles& op) {
    return on_table(op.cleared_columns.empty() ? "Merge Files" : "Truncate Columns", op.table);
  }
  Summary operator()(const ddl::CheckPartitions& op) {
    return {"Metastore Check", {{"repair", op.repair ? "true" : ""}}};
  }
  Summary operator()(const ddl::Load& op) {
    return {"Load",
            {{"source", location_uri(op.source)},
             {"replace", op.overwrite ? "true" : "false"},
             {"table", op.table->qualified_name()}}};
  }
  Summary operator()(const ddl::Export& op) { return on_table("Export", op.table); }
  Summary operator()(const ddl::Import& op) { return on_table("Import", op.table); }
  Summary operator()(const ddl::Analyze& op) { return on_table("Stats Work", op.table); }
  Summary operator()(const ddl::SetMacro& op) {
    return {op.macro ? "Create Macro" : "Drop Macro", {{"name", op.name}}};
  }
  Summary operator()(const ddl::CreateFunction& op) {
    return {"Create Function", {{"name", op.function.full_name()}}};
  }
  Summary operator()(const ddl::DropFunction& op) {
    return {"Drop Function", {{"name", op.function.full_name()}}};
  }
  Summary operator()(const ddl::CreateRole& op) { return {"Create Role", {{"name", op.name}}}; }
  Summary operator()(const ddl::DropRole& op) { return {"Drop Role", {{"name", op.name}}}; }
  Summary operator()(const ddl::SetRole& op) { return {"Set Role", {{"name", op.name}}}; }
  Summary operator()(const ddl::ChangeGrants& op) {
    return {op.revoke ? "Revoke" : "Grant", {{op.object ? "privileges" : "roles", join(op.names, ", ")}}};
  }
  Summary operator()(const ddl::ShowRoles&) { return {"Show Roles"}; }
  Summary operator()(const ddl::ShowRolesOf& op) {
    return {"Show Role Grant", {{"name", op.principal.name}}};
  }
  Summary operator()(const ddl::ShowPrincipals& op) { return {"Show Principals", {{"name", op.role}}}; }
  Summary operator()(const ddl::ShowGrants&) { return {"Show Grant"}; }
  Summary operator()(const ddl::KeepLock& op) {
    return {"Lock", {{"name", op.lock.name()}, {"mode", std::string(lock_mode_name(op.lock.mode))}}};
  }
  Summary operator()(const ddl::Unlock& op) { return {"Unlock", {{"name", op.lock.name()}}}; }
  Summary operator()(const ddl::ShowLocks& op) { return {"Show Locks", {{"name", op.scope.name()}}}; }
  Summary operator()(const ddl::BackupCatalog& op) {
    return {"Backup Catalog", {{"file", location_uri(op.path)}}};
  }
  Summary operator()(const ddl::RestoreCatalog& op) {
    return {"Restore Catalog", {{"file", location_uri(op.path)}}};
  }
  Summary operator()(const ddl::CheckCatalog&) { return {"Check Catalog"}; }
  Summary operator()(const ddl::ShowDatabases&) { return {"Show Databases"}; }
  Summary operator()(const ddl::ShowTables& op) { return {"Show Tables", {{"database name", op.database}}}; }
  Summary operator()(const ddl::ShowTableStatus& op) {
    return {"Show Table Status", {{"pattern", op.pattern}}};
  }
  Summary operator()(const ddl::ShowColumns& op) { return on_table("Show Columns", op.table); }
  Summary operator()(const ddl::ShowPartitions& op) { return on_table("Show Partitions", op.table); }
  Summary operator()(const ddl::ShowProperties& op) { return on_table("Show Table Properties", op.table); }
  Summary operator()(const ddl::ShowCreateTable& op) { return on_table("Show Create Table", op.table); }
  Summary operator()(const ddl::ShowCreateDatabase& op) {
    return {"Show Create Database", {{"name", op.database->name}}};
  }
  Summary operator()(const ddl::ShowFunctions&) { return {"Show Functions"}; }
  Summary operator()(const ddl::ShowSetting& op) { return {"Show Configuration", {{"name", op.name}}}; }
  Summary operator()(const ddl::DescribeTable& op) { return on_table("Describe Table", op.table); }
  Summary operator()(const ddl::DescribeColumn& op) { return on_table("Describe Table", op.table); }
  Summary operator()(const ddl::DescribeDatabase& op) {
    return {"Describe Database", {{"name", op.database->name}}};
  }
  Summary operator()(const ddl::DescribeFunction& op) { return {"Describe Function", {{"name", op.name}}}; }
};

}  // namespace

std::vector<std::string> explain_ddl(const DdlWork& work) {
  const Summary summary = std::visit(Summarize(), work.operation);
  std::vector<std::string> lines = {fmt::format("{} Operator:", summary.title),
                                    fmt::format("  {}", summary.title)};
  for (const auto& [label, value] : summary.details) {
    if (!value.empty()) {
      lines.push_back(fmt::format("    {}: {}", label, value));
    }
  }
  return lines;
}

}  // namespace hq
