#include "serde/columnar/column_tests.hpp"

#include <algorithm>
#include <optional>

namespace hq {
namespace {

using Kind = ColumnTest::Kind;

/// Whether every value of `from` is the same value in `to`.
bool keeps_values(const Type& from, const Type& to) {
  if (from.is_integral() && to.is_integral()) {
    return from.kind() <= to.kind();
  }
  if (from.is(TypeKind::decimal) && to.is(TypeKind::decimal)) {
    return from.scale() == to.scale() && from.precision() <= to.precision();
  }
  // Statistics leave NaN out, pad chars, and give timestamps in the writer's zone: those types have no tests.
  const bool is_text = from.is(TypeKind::string) || from.is(TypeKind::varchar);
  return (is_text && to.is(TypeKind::string)) || (from == to && (is_text || from.is(TypeKind::date)));
}

std::optional<size_t> field_of(const Expr& expr, std::span<const StoredColumn> columns) {
  if (expr.is_call("cast")) {
    const Expr& source = *expr.arguments[0];
    return keeps_values(source.type, expr.type) ? field_of(source, columns) : std::nullopt;
  }
  const auto found = std::ranges::find(columns, expr.column, &StoredColumn::id);
  const bool usable =
      expr.is_column() && found != columns.end() && keeps_values(found->stored_type, expr.type);
  return usable ? std::optional(found->field) : std::nullopt;
}

/// `swapped`: the column is the right operand.
std::optional<Kind> test_kind(const std::string& function, bool swapped) {
  struct Entry {
    std::string_view function;
    Kind kind;
    std::optional<Kind> swapped;
  };
  static constexpr Entry entries[] = {
      {"=", Kind::among, Kind::among},
      {"<", Kind::less, Kind::greater},
      {">", Kind::greater, Kind::less},
      {"<=", Kind::at_most, Kind::at_least},
      {">=", Kind::at_least, Kind::at_most},
      {"in", Kind::among},
      {"isnull", Kind::is_null},
      {"isnotnull", Kind::not_null},
  };
  const auto* found = std::ranges::find(entries, function, &Entry::function);
  return found == std::end(entries) ? std::nullopt : swapped ? found->swapped : found->kind;
}

std::optional<ColumnTest> test_of(const Expr& term, std::span<const StoredColumn> columns) {
  if (term.kind != ExprKind::call || term.arguments.empty()) {
    return {};
  }
  const size_t subject = term.arguments.size() == 2 && term.arguments[0]->is_constant() ? 1 : 0;
  const std::optional<Kind> kind = test_kind(term.name, subject == 1);
  const std::optional<size_t> field = field_of(*term.arguments[subject], columns);
  if (!kind || !field) {
    return {};
  }
  ColumnTest test{*field, *kind};
  for (size_t i = 0; i < term.arguments.size(); ++i) {
    const Expr& argument = *term.arguments[i];
    if (i != subject) {
      if (!argument.is_constant() || argument.value.is_null()) {
        return {};
      }
      test.values.push_back(argument.value);
    }
  }
  return test;
}

}  // namespace

std::vector<ColumnTest> column_tests(std::span<const ExprPtr> filters,
                                     std::span<const StoredColumn> columns) {
  std::vector<ColumnTest> tests;
  for (const ExprPtr& filter : filters) {
    for (const ExprPtr& term : split_and(filter)) {
      if (std::optional<ColumnTest> test = test_of(*term, columns)) {
        tests.push_back(std::move(*test));
      }
    }
  }
  return tests;
}

}  // namespace hq
