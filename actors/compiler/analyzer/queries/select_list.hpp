#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "actors/compiler/analyzer/analysis.hpp"
#include "parser/ast/query.hpp"

namespace hq {

/// One column of a select list whose stars have been expanded.
struct SelectColumn {
  std::string name;
  /// Whether the name is a made-up one, such as `_c1`.
  bool unnamed = false;
  /// The table that qualifies it in a result's header, if any.
  std::string table;
  SourceRange range;
  /// As written; null for a column of a star, which is `input`.
  const ast::Expression* syntax = nullptr;
  ExprPtr input;
  /// Set on first use, since other clauses may refer to a column before the list itself is bound.
  ExprPtr value;
};

class SelectList {
 public:
  SelectList() = default;
  SelectList(std::span<const ast::SelectItem> items, const Scope& scope, const Settings& settings);
  /// Every column of a query.
  SelectList(const Scope& query, SourceRange range);

  std::span<SelectColumn> columns() { return columns_; }
  /// The places of the columns with this name.
  std::span<const size_t> find(const std::string& name) const;

  /// The column that `key` names by its position from 1, or null if `key` is no plain number.
  SelectColumn* at_position(const ast::Expression& key, std::string_view clause);

  /// For a bound list. As in Hive, an unnamed window call is named after its function, and, `over_table`, an
  /// unnamed cast of a column after that column, unless another item has the name. A made-up
  /// name that is taken gets a suffix.
  void settle_names(bool over_table);

 private:
  void add(SelectColumn column);
  void rename(size_t place, std::string name);
  void add_inputs(std::span<const ScopeColumn> inputs, SourceRange range);

  std::vector<SelectColumn> columns_;
  std::unordered_map<std::string, std::vector<size_t>> by_name_;
};

bool is_plain_number(const ast::Expression& expression);

/// The columns that a star stands for.
std::vector<ScopeColumn> expand_star(const ast::Star& star, const Scope& scope, SourceRange range);

}  // namespace hq
