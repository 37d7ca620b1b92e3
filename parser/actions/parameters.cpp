#include "parser/actions/parameters.hpp"

#include <fmt/core.h>

#include <charconv>

namespace hq::syntax {
namespace {

/// Null if there are too few, which is reported once the statement is known to be well-formed.
const ParameterValue* next_parameter(Context& c, const Token& marker) {
  c.markers.push_back(marker.range());
  return c.markers.size() <= c.parameters.size() ? &c.parameters[c.markers.size() - 1] : nullptr;
}

}  // namespace

HeldExpression parameter(Context& c, const Token& marker) {
  const ParameterValue* value = next_parameter(c, marker);
  if (value == nullptr || value->type.is(TypeKind::null)) {
    return literal(c, marker, ast::LiteralKind::null, "null");
  }
  const auto kind = value->type.is(TypeKind::boolean) ? ast::LiteralKind::boolean : ast::LiteralKind::string;
  const HeldExpression text = literal(c, marker, kind, value->text);
  // The cast also keeps a number from being a position in ORDER BY.
  return value->type.is(TypeKind::string) ? text : cast(c, marker, text, value->type);
}

int64_t count_parameter(Context& c, const Token& marker) {
  const ParameterValue* value = next_parameter(c, marker);
  int64_t count = 0;
  if (value != nullptr) {
    const std::string& text = value->text;
    const auto problem = std::from_chars(text.data(), text.data() + text.size(), count).ec;
    if (!value->type.is_integral() || problem != std::errc() || count < 0) {
      throw parse_error("This parameter must be an integer that is not negative", marker.range());
    }
  }
  return count;
}

ast::ExpressionPtr literal_of_parameter(const ast::Expression& expression) {
  const auto* conversion = expression.as<ast::Cast>();
  // No cast that is written out is one character long.
  return conversion != nullptr && expression.range.length == 1 ? conversion->operand : nullptr;
}

void check_parameter_count(const Context& c) {
  const size_t given = c.parameters.size();
  if (c.markers.size() != given) {
    throw parse_error(fmt::format("The statement has {} '?', but {} {} given", c.markers.size(), given,
                                  given == 1 ? "parameter is" : "parameters are"),
                      c.markers.size() > given ? Position(c.markers[given]) : Position());
  }
}

}  // namespace hq::syntax
