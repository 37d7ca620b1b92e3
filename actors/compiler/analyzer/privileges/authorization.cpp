#include "actors/compiler/analyzer/privileges/authorization.hpp"

#include <concepts>
#include <initializer_list>

#include "actors/compiler/analyzer/privileges/storage_guard.hpp"
#include "actors/messages/access.hpp"
#include "actors/messages/catalog_requests.hpp"
#include "actors/messages/data_folder.hpp"
#include "actors/messages/table_parts.hpp"
#include "core/ascii.hpp"
#include "serde/file_system.hpp"

namespace hq {
namespace {

template <class Node, class... Kinds>
concept OneOf = (std::same_as<Node, Kinds> || ...);

/// One `check` a kind of statement. What does not exist passes, and is reported by the analysis.
class StatementRules {
 public:
  explicit StatementRules(Catalog& catalog)
      : catalog_(catalog), access_(catalog), storage_(catalog, access_) {}

  void check_statement(const ast::Statement& statement) {
    std::visit([this](const auto& node) { check(node); }, statement.node);
  }

 private:
  template <class Node>
  void check(const Node&) {
    access_.require_administrator("run this statement");
  }

  /// These are open to all, or check for themselves when they run.
  template <OneOf<ast::QueryPtr, ast::UseDatabase, ast::ReloadFunctions, ast::DescribeDatabase,
                  ast::DescribeFunction, ast::CreateRole, ast::DropRole, ast::SetRole, ast::Grant,
                  ast::GrantRoles, ast::ShowPrivileges>
                Node>
  void check(const Node&) {}

  template <OneOf<ast::CreateFunction, ast::DropFunction> Node>
  void check(const Node& node) {
    access_.require_administrator("create or drop a function", node.name.range);
  }

  /// A macro would stand in for the functions that a view calls.
  template <OneOf<ast::CreateMacro, ast::DropMacro> Node>
  void check(const Node& node) {
    access_.require_administrator("create or drop a macro", node.name.range);
  }

  void check(const ast::CatalogMaintenance&) {
    access_.require_administrator("back up, restore or check the catalog");
  }

  void check(const ast::Explain& explain) { check_statement(*explain.statement); }

  void check(const ast::Insert& insert) {
    for (const ast::InsertBranch& branch : insert.branches) {
      std::visit([this](const auto& destination) { check(destination); }, branch.destination);
    }
  }

  void check(const ast::TableDestination& destination) {
    need({"INSERT"}, destination.table);
    if (destination.overwrite) {
      need({"DELETE"}, destination.table);
    }
  }

  void check(const ast::DirectoryDestination& directory) {
    storage_.check_path(directory.path);
    check_formats(directory);
  }

  void check(const ast::Update& update) { need({"UPDATE", "SELECT"}, update.table); }
  void check(const ast::Delete& removal) { need({"DELETE", "SELECT"}, removal.table); }

  void check(const ast::Merge& merge) {
    using enum ast::MergeClause::Action;
    for (const ast::MergeClause& clause : merge.clauses) {
      need({clause.action == update   ? "UPDATE"
            : clause.action == insert ? "INSERT"
                                      : "DELETE",
            "SELECT"},
           merge.table);
    }
  }

  void check(const ast::Load& load) {
    need({"INSERT", "DELETE"}, load.table);
    storage_.check_pattern(load.path);
    storage_.check_classes({load.serde, load.input_format});
  }

  void check(const ast::Export& exported) {
    need({"SELECT"}, exported.table, /*with_grant_option=*/true);
    storage_.check_path(exported.path);
  }

  /// The export may name the table, so the analysis checks that.
  void check(const ast::Import& imported) {
    storage_.check_path(imported.path);
    if (imported.location) {
      storage_.check_path(*imported.location);
    }
  }

  void check(const ast::Truncate& truncate) { need_ownership(truncate.table); }
  void check(const ast::DropTable& drop) { need_ownership(drop.name); }
  void check(const ast::Analyze& analyze) { need({"SELECT", "INSERT"}, analyze.table); }
  void check(const ast::DescribeTable& describe) { need({"SELECT"}, describe.table); }

  void check(const ast::Msck& msck) {
    if (!msck.table) {
      access_.require_administrator("check all tables of a database");
      return;
    }
    need({"INSERT"}, *msck.table);
    if (msck.drop) {
      need({"DELETE"}, *msck.table);
    }
  }

  void check(const ast::Lock& lock) {
    if (lock.name.name.empty()) {
      access_.require_administrator("lock a database", lock.name.range);
    } else if (lock.mode == ast::Lock::Mode::exclusive) {
      need_ownership(lock.name);
    } else {
      need({"SELECT"}, lock.name);
    }
  }

  void check(const ast::CreateDatabase& create) {
    if (create.location) {
      storage_.check_path(*create.location);
    } else if (!catalog_.find_database(create.name.text)) {
      storage_.check_default_location(child_path(data_folder(catalog_.context()), create.name.text + ".db"));
    }
  }

  void check(const ast::AlterDatabase& alter) {
    access_.require_administrator("alter a database", alter.name.range);
  }

  void check(const ast::DropDatabase& drop) {
    const DatabasePtr database =
        access_.is_administrator() ? nullptr : catalog_.find_database(drop.name.text);
    if (!database) {
      return;
    }
    access_.require_owner(*database, drop.name.range);
    const auto contents = catalog_.ask({request::Tables{database->name}});
    for (const TablePtr& table : contents->tables) {
      access_.require_owner(*table, drop.name.range);
    }
    const auto functions = catalog_.ask({request::Functions{}});
    for (const UserFunction& function : functions->functions) {
      if (function.database == database->name) {
        access_.require_administrator("drop a database that has functions", drop.name.range);
      }
    }
  }

  void check(const ast::CreateTable& create) {
    if (create.temporary) {
      need_database(create.name);
      check_temporary_location(create.location.has_value());
    } else {
      check_new_table(create.name, create.location);
    }
    if (create.like) {
      need({"SELECT"}, *create.like);
    }
    if (create.like_file) {
      storage_.check_path(create.like_file->path);
    }
    check_formats(create);
    storage_.check_properties(create.properties);
  }

  void check(const ast::CreateView& create) {
    need_database(create.name);
    if (create.or_replace) {
      need_ownership(create.name, TableScope::permanent);
    }
    storage_.check_properties(create.properties);
  }

  void check(const ast::CreateMaterializedView& create) {
    check_new_table(create.name, create.location);
    check_formats(create);
    storage_.check_properties(create.properties);
  }

  void check(const ast::Show& show) {
    using enum ast::Show::Kind;
    switch (show.kind) {
      case databases:
      case tables:
      case views:
      case materialized_views:
      case create_database:
      case functions:
      case locks:
      case compactions:
      case transactions:
      case conf:
        return;
      case table_extended:
        // The listing leaves out the tables that the user may not read.
        if (!show.partition.empty()) {
          need({"SELECT"}, {show.database.text, to_lower(show.pattern.value_or(""))});
        }
        return;
      case columns:
      case partitions:
      case table_properties:
      case create_table:
        need({"SELECT"}, show.table, /*with_grant_option=*/show.kind == create_table);
        return;
    }
  }

  void check(const ast::AlterTable& alter) {
    std::visit([&](const auto& action) { check_action(action, alter.name); }, alter.action);
  }

  template <class Action>
  void check_action(const Action& action, const ast::TableName& name) {
    need_ownership(name);
    if constexpr (requires { action.properties; }) {
      storage_.check_properties(action.properties);
    }
    if constexpr (std::same_as<Action, ast::alter::SetSerDe>) {
      storage_.check_classes({action.class_name.value_or("")});
    } else if constexpr (std::same_as<Action, ast::alter::SetFileFormat>) {
      check_file_format(action.format);
    } else if constexpr (std::same_as<Action, ast::alter::SetSkewedLocations>) {
      access_.require_administrator("set a skewed location");
    }
  }

  void check_action(const ast::alter::Rename& rename, const ast::TableName& name) {
    need_ownership(name);
    check_new_table(rename.name, std::nullopt);
  }

  void check_action(const ast::alter::SetLocation& set, const ast::TableName& name) {
    need_ownership(name);
    const TablePtr table = find(name);
    check_temporary_location(table && table->temporary);
    storage_.check_path(set.location);
  }

  /// A table that one could give away would let its files pass for the new owner's.
  void check_action(const ast::alter::SetOwner& set, const ast::TableName& name) {
    need_ownership(name);
    const bool is_role = set.kind == "role";
    if (!access_.acts_as({is_role, is_role ? to_lower(set.name) : set.name})) {
      access_.require_administrator("give a table to another user, or to a role that one lacks", name.range);
    }
  }

  void check_action(const ast::alter::AddPartitions& add, const ast::TableName& name) {
    need({"INSERT"}, name);
    for (const ast::alter::NewPartition& partition : add.partitions) {
      if (const TablePtr table = partition.location ? find(name) : nullptr) {
        access_.require_owner(*table, name.range);
        storage_.check_path(*partition.location, table->storage.location);
      }
    }
  }

  void check_action(const ast::alter::DropPartitions&, const ast::TableName& name) { need({"DELETE"}, name); }

  void check_action(const ast::alter::ExchangePartition& exchange, const ast::TableName& name) {
    need({"INSERT"}, name);
    need({"SELECT", "DELETE"}, exchange.source);
  }

  void check_new_table(const ast::TableName& name, const std::optional<std::string>& location) {
    need_database(name);
    if (location) {
      storage_.check_path(*location);
    } else {
      storage_.check_default_location(name.database, name.name);
    }
  }

  /// No other session sees a temporary table, so none could keep its own tables out of that folder.
  void check_temporary_location(bool is_given) {
    if (is_given) {
      access_.require_administrator("give a temporary table a LOCATION");
    }
  }

  template <class Node>
  void check_formats(const Node& node) {
    if (node.file_format) {
      check_file_format(*node.file_format);
    }
    if (const auto* serde =
            node.row_format ? std::get_if<ast::SerDeFormat>(&node.row_format->node) : nullptr) {
      storage_.check_classes({serde->class_name});
      storage_.check_properties(serde->properties);
    }
  }

  void check_file_format(const ast::FileFormat& format) {
    storage_.check_classes({format.serde, format.input_format, format.output_format, format.storage_handler});
  }

  /// Null for an administrator too, who needs nothing.
  TablePtr find(const ast::TableName& name, TableScope scope = TableScope::any) {
    if (access_.is_administrator()) {
      return nullptr;
    }
    const std::string& database = name.database.empty() ? catalog_.context().database : name.database;
    const auto reply = catalog_.ask({request::FindTable{database, name.name, scope}});
    return reply->tables.empty() ? nullptr : reply->tables.front();
  }

  void need(std::initializer_list<std::string_view> privileges, const ast::TableName& name,
            bool with_grant_option = false) {
    if (const TablePtr table = find(name)) {
      for (const std::string_view privilege : privileges) {
        access_.require({privilege, with_grant_option}, *table, name.range);
      }
    }
  }

  void need_ownership(const ast::TableName& name, TableScope scope = TableScope::any) {
    if (const TablePtr table = find(name, scope)) {
      access_.require_owner(*table, name.range);
    }
  }

  void need_database(const ast::TableName& name) {
    if (const DatabasePtr database =
            access_.is_administrator() ? nullptr : catalog_.find_database(name.database)) {
      access_.require_owner(*database, name.range);
    }
  }

  Catalog& catalog_;
  Access access_;
  StorageGuard storage_;
};

}  // namespace

void authorize(const ast::Statement& statement, Catalog& catalog) {
  if (!statement.as<ast::QueryPtr>()) {
    StatementRules(catalog).check_statement(statement);
  }
}

}  // namespace hq
