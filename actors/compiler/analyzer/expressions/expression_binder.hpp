#pragma once

#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "actors/compiler/analyzer/analysis.hpp"
#include "actors/compiler/analyzer/expressions/extra_columns.hpp"
#include "actors/compiler/analyzer/queries/select_list.hpp"
#include "parser/ast/query.hpp"

namespace hq {

class Aggregation;

/// What the clauses of one query block share.
struct Block {
  Environment environment;
  const Scope& scope;
  SelectList select_list;
  std::span<const ast::NamedWindow> windows;
  /// For the subqueries in group keys and in the arguments of aggregates.
  ExtraColumns before_grouping;
  /// A subquery is planned once, however often an alias makes its text be bound.
  std::unordered_map<const ast::Expression*, ExprPtr> subqueries;
  /// Counts the names that were read as an input column although the select list has them too.
  size_t shadowed_aliases = 0;
};

/// When a name means a column of the select list.
enum class AliasUse : uint8_t {
  never,
  /// If the input has no such column.
  fallback,
  /// Unless the input's column is a group key.
  unless_key,
  preferred,
};

/// What an expression may hold where it stands.
struct Clause {
  /// For messages: "WHERE".
  std::string_view name;
  /// Takes the subqueries and window calls. Without it they are refused.
  ExtraColumns* extra = nullptr;
  /// Set where rows are groups.
  Aggregation* aggregation = nullptr;
  bool windows = false;
  /// Whether, in a subquery, the columns of the query round it may be used.
  bool outer_columns = false;
  AliasUse aliases = AliasUse::never;
  /// In the arguments of a window call, its keys: `lag` and `lead` need no OVER of their own there.
  const Window* enclosing_window = nullptr;
};

/// Turns syntax into typed expressions, for one clause. Cheap to make.
class ExpressionBinder {
 public:
  ExpressionBinder(Block& block, Clause clause) : block_(block), clause_(clause) {}

  Block& block() const { return block_; }
  const Clause& clause() const { return clause_; }
  const Environment& environment() const { return block_.environment; }
  Analysis& analysis() const { return block_.environment.analysis; }

  /// Where rows are groups, the result reads only keys and aggregates.
  ExprPtr bind(const ast::Expression& expression) const;
  ExprPtr bind(SelectColumn& column) const;
  /// A boolean.
  ExprPtr bind_condition(const ast::Expression& expression) const;
  /// Each as `bind` gives it, with stars expanded.
  std::vector<ExprPtr> bind_list(const ast::Expressions& expressions) const;

  /// A part of a larger expression. It may read the input freely, since only the whole must match a key.
  ExprPtr bind_part(const ast::Expression& expression) const;
  std::vector<ExprPtr> bind_parts(const ast::Expressions& expressions) const;
  /// The value of a column of the scope, as a part.
  ExprPtr mention(const ExprPtr& input, SourceRange range) const;

 private:
  ExprPtr bind_over_groups(const ast::Expression& expression) const;
  ExprPtr bind_input(const ExprPtr& input, SourceRange range) const;

  Block& block_;
  Clause clause_;
};

/// How a subquery reaches the columns of the query round it.
struct Correlation {
  const ExpressionBinder& binder;
  bool used = false;
};

/// `operand.field`, of a struct or of each struct in an array.
ExprPtr bind_field(const ExprPtr& operand, const ast::Name& field, const Analysis& analysis);

}  // namespace hq
