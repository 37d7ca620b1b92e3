#include "core/expr.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "core/error.hpp"
#include "core/limits.hpp"

namespace hq {
namespace {

void collect_terms(const ExprPtr& expr, std::string_view connective, std::vector<ExprPtr>& terms) {
  if (!expr->is_call(connective)) {
    terms.push_back(expr);
    return;
  }
  for (const ExprPtr& argument : expr->arguments) {
    collect_terms(argument, connective, terms);
  }
}

ExprPtr connect(std::vector<ExprPtr> terms, const char* connective, bool neutral) {
  if (terms.size() <= 1) {
    return terms.empty() ? make_bool(neutral) : std::move(terms.front());
  }
  std::vector<ExprPtr> flat;
  for (const ExprPtr& term : terms) {
    collect_terms(term, connective, flat);
  }
  return std::make_shared<const Expr>(Expr{
      .kind = ExprKind::call, .type = TypeKind::boolean, .name = connective, .arguments = std::move(flat)});
}

size_t hash_constant(const Expr& constant) {
  const Value& value = constant.value;
  if (value.is_null()) {
    return 0;
  }
  switch (constant.type.is(TypeKind::decimal) ? Storage::int128 : constant.type.storage()) {
    case Storage::int64:
      return static_cast<size_t>(value.as_int64());
    case Storage::int128:
      return static_cast<size_t>(value.as_int128());
    case Storage::float64:
      return std::bit_cast<size_t>(value.as_double());
    case Storage::string:
      return std::hash<std::string>()(value.as_string());
    default:
      return 1;
  }
}

}  // namespace

TreeExtent extent_over(std::span<const ExprPtr> arguments) {
  // Casts and shorthands make several levels of each written one.
  constexpr size_t max_height = 5 * max_nesting;
  constexpr size_t max_size = 4'000'000;
  uint32_t height = 0;
  size_t size = 1;
  for (const ExprPtr& argument : arguments) {
    height = std::max(height, argument->extent.height);
    size += argument->extent.size;
  }
  if (height >= max_height) {
    throw semantic_error(fmt::format(
        "An expression is nested more than {} levels deep, with its macros written out", max_height));
  }
  if (size > max_size) {
    throw semantic_error(fmt::format(
        "An expression has more than {} values and calls, with its macros written out", max_size));
  }
  return {height + 1, static_cast<uint32_t>(size)};
}

ExprPtr make_column(const Column& column) {
  return std::make_shared<const Expr>(
      Expr{.kind = ExprKind::column, .type = column.type, .column = column.id, .name = column.name});
}

ExprPtr make_constant(Type type, Value value) {
  return std::make_shared<const Expr>(Expr{.type = std::move(type), .value = std::move(value)});
}

ExprPtr make_null(Type type) {
  return make_constant(std::move(type), Value());
}

ExprPtr make_bool(bool value) {
  return make_constant(TypeKind::boolean, Value(value));
}

ExprPtr make_int(int32_t value) {
  return make_constant(TypeKind::integer, Value(int64_t{value}));
}

ExprPtr make_bigint(int64_t value) {
  return make_constant(TypeKind::bigint, Value(value));
}

ExprPtr make_string(std::string value) {
  return make_constant(TypeKind::string, Value(std::move(value)));
}

ExprPtr with_arguments(const Expr& call, std::vector<ExprPtr> arguments) {
  return std::make_shared<const Expr>(
      Expr{.kind = ExprKind::call, .type = call.type, .name = call.name, .arguments = std::move(arguments)});
}

bool same_expr(const Expr& a, const Expr& b) {
  if (&a == &b) {
    return true;
  }
  if (a.kind != b.kind || a.type != b.type) {
    return false;
  }
  if (a.is_column()) {
    return a.column == b.column;
  }
  if (a.is_constant()) {
    // The hashes tell 0.0 from -0.0, which compare equal but print differently.
    return a.value == b.value && hash_constant(a) == hash_constant(b);
  }
  return a.name == b.name && std::ranges::equal(a.arguments, b.arguments, [](const auto& x, const auto& y) {
           return same_expr(*x, *y);
         });
}

size_t hash_expr(const Expr& expr) {
  if (expr.kind != ExprKind::call) {
    return expr.is_column() ? ~size_t{expr.column} : hash_constant(expr);
  }
  constexpr size_t multiplier = 0x9E3779B97F4A7C15;
  size_t hash = std::hash<std::string>()(expr.name);
  for (const ExprPtr& argument : expr.arguments) {
    hash = (std::rotl(hash, 5) ^ hash_expr(*argument)) * multiplier;
  }
  return hash;
}

void collect_columns(const Expr& expr, ColumnSet& columns) {
  if (expr.is_column()) {
    columns.insert(expr.column);
  }
  for (const ExprPtr& argument : expr.arguments) {
    collect_columns(*argument, columns);
  }
}

ColumnSet columns_of(const Expr& expr) {
  ColumnSet columns;
  collect_columns(expr, columns);
  return columns;
}

bool reads_only(const Expr& expr, const ColumnSet& columns) {
  if (expr.is_column()) {
    return columns.contains(expr.column);
  }
  return std::ranges::all_of(expr.arguments, [&](const ExprPtr& part) { return reads_only(*part, columns); });
}

ExprPtr rewrite(const ExprPtr& expr, const std::function<ExprPtr(const ExprPtr&)>& change) {
  std::vector<ExprPtr> arguments;
  arguments.reserve(expr->arguments.size());
  for (const ExprPtr& argument : expr->arguments) {
    arguments.push_back(rewrite(argument, change));
  }
  const ExprPtr rebuilt = arguments == expr->arguments ? expr : with_arguments(*expr, std::move(arguments));
  const ExprPtr replacement = change(rebuilt);
  return replacement ? replacement : rebuilt;
}

std::vector<ExprPtr> split_and(const ExprPtr& expr) {
  std::vector<ExprPtr> terms;
  collect_terms(expr, "and", terms);
  return terms;
}

std::vector<ExprPtr> split_or(const ExprPtr& expr) {
  std::vector<ExprPtr> terms;
  collect_terms(expr, "or", terms);
  return terms;
}

ExprPtr make_and(std::vector<ExprPtr> terms) {
  return connect(std::move(terms), "and", true);
}

ExprPtr make_or(std::vector<ExprPtr> terms) {
  return connect(std::move(terms), "or", false);
}

std::vector<ColumnId> ids_of(std::span<const Column> columns) {
  std::vector<ColumnId> ids;
  ids.reserve(columns.size());
  for (const Column& column : columns) {
    ids.push_back(column.id);
  }
  return ids;
}

ColumnSet id_set_of(std::span<const Column> columns) {
  const std::vector<ColumnId> ids = ids_of(columns);
  return {ids.begin(), ids.end()};
}

}  // namespace hq
