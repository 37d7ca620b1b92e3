#include "parser/ast_printer.hpp"

#include <array>
#include <string_view>
#include <variant>

#include "parser/ast/statement.hpp"
#include "parser/query_printer.hpp"

namespace hq {
namespace syntax {
namespace {

// In the order of the alternatives.
constexpr auto statement_labels = std::to_array<std::string_view>({"Query",
                                                                   "Insert",
                                                                   "Update",
                                                                   "Delete",
                                                                   "Merge",
                                                                   "Load",
                                                                   "Export",
                                                                   "Import",
                                                                   "Truncate",
                                                                   "CreateDatabase",
                                                                   "AlterDatabase",
                                                                   "DropDatabase",
                                                                   "Use",
                                                                   "CreateTable",
                                                                   "CreateView",
                                                                   "CreateMaterializedView",
                                                                   "Alter",
                                                                   "Drop",
                                                                   "CreateFunction",
                                                                   "DropFunction",
                                                                   "ReloadFunctions",
                                                                   "CreateMacro",
                                                                   "DropMacro",
                                                                   "Msck",
                                                                   "Analyze",
                                                                   "Lock",
                                                                   "CatalogMaintenance",
                                                                   "Show",
                                                                   "Describe",
                                                                   "DescribeDatabase",
                                                                   "DescribeFunction",
                                                                   "Explain",
                                                                   "CreateRole",
                                                                   "DropRole",
                                                                   "SetRole",
                                                                   "Grant",
                                                                   "GrantRoles",
                                                                   "ShowPrivileges"});
static_assert(statement_labels.size() == std::variant_size_v<decltype(ast::Statement::node)>);

void print_statement(TreeLine parent, const ast::Statement& statement);

void print_name(TreeLine line, std::string_view label, const ast::Name& name) {
  line.add_if(!name.empty(), label, name.text);
}

void print_name(TreeLine line, std::string_view label, const ast::TableName& name) {
  line.add_if(!text_of(name).empty(), label, text_of(name));
}

void print_name(TreeLine line, std::string_view label, const std::optional<ast::TableName>& name) {
  print_name(line, label, name.value_or(ast::TableName{}));
}

// The parts that many statements have under the same name.
template <class Node>
void print_common_parts(TreeLine line, const Node& node) {
  if constexpr (requires { print_name(line, "Name", node.name); }) {
    print_name(line, "Name", node.name);
  }
  if constexpr (requires { node.table; }) {
    print_name(line, "Table", node.table);
  }
  if constexpr (requires { node.partition; }) {
    print(line, node.partition);
  }
  if constexpr (requires { node.path; }) {
    line.add_text("Path", node.path);
  }
  if constexpr (requires { node.overwrite; }) {
    line.add_if(node.overwrite, "Overwrite");
  }
  if constexpr (requires { print(line, "Columns", node.columns); }) {
    print(line, "Columns", node.columns);
  }
  if constexpr (requires { node.partitioned_by; }) {
    print(line, "PartitionedBy", node.partitioned_by);
  }
  if constexpr (requires { node.row_format; }) {
    print(line, node.row_format);
    print(line, node.file_format);
  }
  if constexpr (requires { node.location; }) {
    line.add_text("Location", node.location);
  }
  if constexpr (requires { node.properties; }) {
    print(line, node.properties);
  }
  if constexpr (requires { node.assignments; }) {
    for (const ast::Assignment& assignment : node.assignments) {
      print(line.add("Set", assignment.column.text), *assignment.value);
    }
  }
  if constexpr (requires { node.where; }) {
    print(line, "Where", node.where);
  }
  if constexpr (requires { node.query; }) {
    if (node.query) {
      print(line, *node.query);
    }
  }
}

template <class Node>
void print_own_parts(TreeLine /*line*/, const Node& /*node*/) {}

void print_own_parts(TreeLine line, const ast::Insert& insert) {
  print(line, insert.with);
  for (const ast::InsertBranch& branch : insert.branches) {
    const TreeLine into = line.add("Into");
    std::visit([&](const auto& destination) { print_common_parts(into, destination); }, branch.destination);
    print(into, *branch.query);
  }
}

void print_own_parts(TreeLine line, const ast::Merge& merge) {
  print_name(line, "Alias", merge.alias);
  print(line.add("Using"), *merge.source);
  print(line, "On", merge.condition);
  for (const ast::MergeClause& clause : merge.clauses) {
    constexpr std::array<std::string_view, 3> actions = {"Update", "Delete", "Insert"};
    const TreeLine action = line.add(actions.at(static_cast<size_t>(clause.action)));
    print(action, "When", clause.condition);
    print_common_parts(action, clause);
    print(action, "Values", clause.values);
  }
}

void print_own_parts(TreeLine line, const ast::AlterTable& alter) {
  std::visit([&](const auto& action) { print_common_parts(line, action); }, alter.action);
}

void print_own_parts(TreeLine line, const ast::CreateMacro& macro) {
  print(line, "Parameters", macro.parameters);
  print(line, "Body", macro.body);
}

void print_own_parts(TreeLine line, const ast::Explain& explain) {
  print_statement(line, *explain.statement);
}

void print_statement(TreeLine parent, const ast::Statement& statement) {
  if (const auto* query = statement.as<ast::QueryPtr>()) {
    print(parent, **query);
    return;
  }
  const TreeLine line = parent.add(statement_labels[statement.node.index()]);
  std::visit(
      [&](const auto& node) {
        print_common_parts(line, node);
        print_own_parts(line, node);
      },
      statement.node);
}

}  // namespace
}  // namespace syntax

std::string print_ast(const ast::Statement& statement) {
  std::string text;
  syntax::print_statement(syntax::TreeLine(text), statement);
  return text;
}

std::string print_ast(const ast::Expression& expression) {
  std::string text;
  syntax::print(syntax::TreeLine(text), expression);
  return text;
}

}  // namespace hq
