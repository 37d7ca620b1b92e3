#pragma once

#include <cstdint>
#include <memory>
#include <variant>

#include "core/error.hpp"
#include "parser/ast/alter.hpp"
#include "parser/ast/ddl.hpp"
#include "parser/ast/dml.hpp"
#include "parser/ast/inspection.hpp"
#include "parser/ast/privileges.hpp"
#include "parser/ast/query.hpp"

namespace hq::ast {

struct Statement;
using StatementPtr = std::shared_ptr<const Statement>;

struct Explain {
  /// `plan` also stands for the options that only add detail about Hive's own engines, such as VECTORIZATION.
  enum class Kind : uint8_t { plan, ast, logical, dependency, authorization, locks, analyze };
  Kind kind = Kind::plan;
  bool extended = false;
  bool formatted = false;
  StatementPtr statement;
};

struct Statement {
  std::variant<QueryPtr, Insert, Update, Delete, Merge, Load, Export, Import, Truncate, CreateDatabase,
               AlterDatabase, DropDatabase, UseDatabase, CreateTable, CreateView, CreateMaterializedView,
               AlterTable, DropTable, CreateFunction, DropFunction, ReloadFunctions, CreateMacro, DropMacro,
               Msck, Analyze, Lock, CatalogMaintenance, Show, DescribeTable, DescribeDatabase,
               DescribeFunction, Explain, CreateRole, DropRole, SetRole, Grant, GrantRoles, ShowPrivileges>
      node;
  SourceRange range;

  template <class Node>
  const Node* as() const {
    return std::get_if<Node>(&node);
  }
};

}  // namespace hq::ast
