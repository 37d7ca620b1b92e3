#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "actors/messages/logical_plan.hpp"
#include "parser/ast/name.hpp"

namespace hq {

struct ScopeColumn {
  /// The alias that qualifies it, if any. In a query's output, the table that its title names.
  std::string table;
  std::string name;
  ExprPtr value;
  enum class Reach : uint8_t {
    everywhere,
    /// Left out of every `*`: a virtual column.
    by_name,
    /// Only as `t.a` or in `t.*`: one side's column of a join's USING.
    qualified,
  };
  Reach reach = Reach::everywhere;
  /// Whether a later column of its derived table had this name too, and was renamed.
  bool had_namesake = false;
};

/// The columns that names can refer to, in the order that `*` lists them.
class Scope {
 public:
  void add(ScopeColumn column);
  /// Adds the columns of another table. Throws if both scopes use one alias.
  void append(const Scope& other, SourceRange range);

  std::span<const ScopeColumn> columns() const { return columns_; }
  bool has_table(const std::string& table) const { return tables_.contains(table); }
  bool has_column(const std::string& name) const { return by_name_.contains(name); }

  /// Null if there is none; throws if there are several. An empty `table` is any table.
  const ScopeColumn* find(const std::string& table, const ast::Name& name) const;
  /// The columns of `table.*`, or of `*` if `table` is empty.
  std::vector<ScopeColumn> expand(const ast::Name& table) const;

  /// For messages.
  std::vector<std::string> column_names(const std::string& table) const;
  std::vector<std::string> table_names() const;

 private:
  std::vector<ScopeColumn> columns_;
  std::unordered_map<std::string, std::vector<size_t>> by_name_;
  std::unordered_set<std::string> tables_;
};

/// Rows, and the names of their columns. A query's relation has one name for each column of its plan.
struct Relation {
  PlanPtr plan;
  Scope scope;
};

/// A query's rows as the table `alias`. `names` rename its first columns. As in Hive, where
/// columns of different tables share a name, the first keeps it and the others are named like `_col3`.
Relation as_table(const Relation& query, const std::string& alias, const ast::Names& names = {});

/// The names and types of a query's columns.
std::vector<Field> fields_of(const Relation& query);

}  // namespace hq
