#include "actors/compiler/analyzer/expressions/unsafe_comparisons.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "actors/compiler/analyzer/strict_mode.hpp"

namespace hq {
namespace {

constexpr std::array<std::string_view, 9> comparisons = {"=",  "<>",  "<",  "<=",     ">",
                                                         ">=", "<=>", "in", "between"};
// A double tells apart all integers of this many digits.
constexpr size_t exact_digits = 15;

bool is_short_constant(const Expr& expr) {
  if (!expr.is_constant()) {
    return false;
  }
  if (expr.value.is_null()) {
    return true;
  }
  const std::string text =
      expr.type.is_text() ? expr.value.as_string() : std::to_string(expr.value.as_int64());
  return text.size() <= exact_digits;
}

void check_pair(const Expr& number, const Expr& other, SourceRange range, const Environment& environment) {
  if (!number.type.is(TypeKind::bigint) || !other.type.is_text()) {
    return;
  }
  if (is_short_constant(number) || is_short_constant(other)) {
    return;
  }
  constexpr std::string_view check = "hive.strict.checks.type.safety";
  if (is_strict(environment.analysis.settings(), check)) {
    throw strict_error(fmt::format("Comparing a bigint with a {}", other.type.name()), check,
                       "Cast one side to the other's type", range);
  }
  environment.warn(
      "A bigint and a string are compared as doubles, so different long numbers can be equal; "
      "cast one side to the other's type",
      range);
}

}  // namespace

void check_comparison(std::string_view function, std::span<const ExprPtr> arguments, SourceRange range,
                      const Environment& environment) {
  if (std::find(comparisons.begin(), comparisons.end(), function) == comparisons.end()) {
    return;
  }
  for (size_t i = 1; i < arguments.size(); ++i) {
    check_pair(*arguments[0], *arguments[i], range, environment);
    check_pair(*arguments[i], *arguments[0], range, environment);
  }
}

}  // namespace hq
