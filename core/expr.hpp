#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/type.hpp"
#include "core/value.hpp"

namespace hq {

/// Names a column throughout one statement's plan, wherever it moves.
using ColumnId = uint32_t;
using ColumnSet = std::set<ColumnId>;

struct Column {
  ColumnId id = 0;
  /// For plans and messages only.
  std::string name;
  Type type;
};

enum class ExprKind : uint8_t { column, constant, call };

struct Expr;
using ExprPtr = std::shared_ptr<const Expr>;

/// What a walk over a tree costs. A node that several parents share counts for each.
struct TreeExtent {
  uint32_t height = 1;
  uint32_t size = 1;
};

/// That of a call. Throws a semantic error if it is too deep or too large to recurse over.
TreeExtent extent_over(std::span<const ExprPtr> arguments);

/// A typed scalar expression. It is plain data: a call holds its function's name, and its arguments
/// already have the types that the function takes. core/functions/calls.hpp makes calls.
struct Expr {
  ExprKind kind = ExprKind::constant;
  Type type;
  ColumnId column = 0;
  /// A column's name, or a function's first name in the registry.
  std::string name;
  Value value;
  std::vector<ExprPtr> arguments;
  TreeExtent extent = extent_over(arguments);

  bool is_column() const { return kind == ExprKind::column; }
  bool is_constant() const { return kind == ExprKind::constant; }
  bool is_call(std::string_view function) const { return kind == ExprKind::call && name == function; }
};

struct SortKey {
  ExprPtr expr;
  bool ascending = true;
  bool nulls_first = true;
};

ExprPtr make_column(const Column& column);
ExprPtr make_constant(Type type, Value value);
ExprPtr make_null(Type type);
ExprPtr make_bool(bool value);
ExprPtr make_int(int32_t value);
ExprPtr make_bigint(int64_t value);
ExprPtr make_string(std::string value);
/// The same call on other arguments of the same types.
ExprPtr with_arguments(const Expr& call, std::vector<ExprPtr> arguments);

/// Whether two expressions are written alike.
bool same_expr(const Expr& a, const Expr& b);
/// Equal for expressions that are written alike.
size_t hash_expr(const Expr& expr);

void collect_columns(const Expr& expr, ColumnSet& columns);
ColumnSet columns_of(const Expr& expr);
bool reads_only(const Expr& expr, const ColumnSet& columns);

/// Rebuilds `expr` from the leaves up, sharing what stays. `change` returns a replacement or null.
ExprPtr rewrite(const ExprPtr& expr, const std::function<ExprPtr(const ExprPtr&)>& change);

/// The terms of nested ANDs, or of nested ORs; any other expression is its own single term.
std::vector<ExprPtr> split_and(const ExprPtr& expr);
std::vector<ExprPtr> split_or(const ExprPtr& expr);
/// One flat call on boolean terms. No terms give TRUE for AND and FALSE for OR.
ExprPtr make_and(std::vector<ExprPtr> terms);
ExprPtr make_or(std::vector<ExprPtr> terms);

std::vector<ColumnId> ids_of(std::span<const Column> columns);
ColumnSet id_set_of(std::span<const Column> columns);

}  // namespace hq
