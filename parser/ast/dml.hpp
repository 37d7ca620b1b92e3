#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/error.hpp"
#include "parser/ast/query.hpp"

// Statements that change or move rows.
namespace hq::ast {

struct TableDestination {
  TableName table;
  PartitionSpec partition;
  Names columns;
  bool overwrite = false;
  bool if_not_exists = false;
};

struct DirectoryDestination {
  std::string path;
  bool local = false;
  std::optional<RowFormat> row_format;
  std::optional<FileFormat> file_format;
};

struct InsertBranch {
  std::variant<TableDestination, DirectoryDestination> destination;
  QueryPtr query;
  SourceRange range;
};

/// `INSERT ... query` has one branch; `FROM source INSERT ... INSERT ...` has one or more.
struct Insert {
  CommonTables with;
  /// The leading FROM, or null. Each branch's `Select::from` is then this very pointer, or lateral views
  /// over it, so a branch is a whole query and the pointer tells what the branches share.
  TableRefPtr source;
  std::vector<InsertBranch> branches;
};

struct Assignment {
  Name column;
  ExpressionPtr value;
};

struct Update {
  TableName table;
  std::vector<Assignment> assignments;
  ExpressionPtr where;
};

struct Delete {
  TableName table;
  ExpressionPtr where;
};

/// WHEN MATCHED THEN UPDATE or DELETE, or WHEN NOT MATCHED THEN INSERT.
struct MergeClause {
  enum class Action : uint8_t { update, remove, insert };
  Action action = Action::update;
  ExpressionPtr condition;
  std::vector<Assignment> assignments;
  Names columns;
  Expressions values;
  SourceRange range;
};

struct Merge {
  TableName table;
  Name alias;
  TableRefPtr source;
  ExpressionPtr condition;
  std::vector<MergeClause> clauses;
};

struct Load {
  std::string path;
  SourceRange path_range;
  bool local = false;
  bool overwrite = false;
  TableName table;
  PartitionSpec partition;
  /// INPUTFORMAT '...' SERDE '...'; empty if not given.
  std::string input_format;
  std::string serde;
};

struct Export {
  TableName table;
  PartitionSpec partition;
  std::string path;
};

struct Import {
  bool external = false;
  std::optional<TableName> table;
  PartitionSpec partition;
  std::string path;
  std::optional<std::string> location;
};

struct Truncate {
  TableName table;
  PartitionSpec partition;
  Names columns;
};

}  // namespace hq::ast
