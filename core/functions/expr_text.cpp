#include <fmt/core.h>

#include <map>
#include <set>

#include "core/ascii.hpp"
#include "core/functions/calls.hpp"
#include "core/text_conversion.hpp"

namespace hq {
namespace {

std::string constant_text(const Expr& expr) {
  if (expr.value.is_null()) {
    return "null";
  }
  std::string text = value_text(expr.value, expr.type);
  if (expr.type.is_numeric() || expr.type.is(TypeKind::boolean) || !expr.type.is_primitive()) {
    return text;
  }
  return fmt::format("{}'{}'", expr.type.is_text() ? "" : to_upper(expr.type.name()), text);
}

std::string joined(std::span<const ExprPtr> expressions, std::string_view separator) {
  std::vector<std::string> texts;
  for (const ExprPtr& expr : expressions) {
    texts.push_back(expr_text(*expr));
  }
  return join(texts, separator);
}

std::string cast_text(const Expr& cast) {
  static const std::map<TypeKind, std::string_view> functions = {
      {TypeKind::boolean, "UDFToBoolean"}, {TypeKind::tinyint, "UDFToByte"},
      {TypeKind::smallint, "UDFToShort"},  {TypeKind::integer, "UDFToInteger"},
      {TypeKind::bigint, "UDFToLong"},     {TypeKind::float32, "UDFToFloat"},
      {TypeKind::float64, "UDFToDouble"},  {TypeKind::string, "UDFToString"}};
  const std::string operand = expr_text(*cast.arguments[0]);
  const auto found = functions.find(cast.type.kind());
  return found != functions.end() ? fmt::format("{}({})", found->second, operand)
                                  : fmt::format("CAST( {} AS {})", operand, cast.type.name());
}

std::string when_text(std::span<const ExprPtr> arguments) {
  std::string text = "CASE";
  for (size_t i = 0; i + 1 < arguments.size(); i += 2) {
    text += fmt::format(" WHEN ({}) THEN ({})", expr_text(*arguments[i]), expr_text(*arguments[i + 1]));
  }
  return fmt::format("{} ELSE ({}) END", text, expr_text(*arguments.back()));
}

std::string call_text(const Expr& call) {
  static const std::set<std::string_view> infix = {"and", "or",  "=", "<>", "<",    "<=",   ">",
                                                   ">=",  "<=>", "+", "-",  "*",    "/",    "%",
                                                   "div", "&",   "|", "^",  "like", "rlike"};
  static const std::map<std::string_view, std::string_view> unary = {
      {"not", "(not {})"},        {"negative", "(- {})"},          {"~", "(~ {})"},
      {"isnull", "{} is null"},   {"isnotnull", "{} is not null"}, {"istrue", "{} is true"},
      {"isfalse", "{} is false"}, {"isnottrue", "{} is not true"}, {"isnotfalse", "{} is not false"}};
  const std::span<const ExprPtr> arguments = call.arguments;
  if (infix.contains(call.name)) {
    return "(" + joined(arguments, " " + call.name + " ") + ")";
  }
  if (const auto found = unary.find(call.name); found != unary.end()) {
    return fmt::format(fmt::runtime(found->second), expr_text(*arguments[0]));
  }
  if (call.name == "cast") {
    return cast_text(call);
  }
  if (call.name == "when") {
    return when_text(arguments);
  }
  if (call.name == "in") {
    return fmt::format("({}) IN ({})", expr_text(*arguments[0]), joined(arguments.subspan(1), ", "));
  }
  if (call.name == "index") {
    return fmt::format("{}[{}]", expr_text(*arguments[0]), expr_text(*arguments[1]));
  }
  if (call.name == "$field") {
    return fmt::format("{}.{}", expr_text(*arguments[0]), arguments[1]->value.as_string());
  }
  return fmt::format("{}({})", call.name, joined(arguments, ", "));
}

}  // namespace

std::string expr_text(const Expr& expr) {
  if (expr.is_column()) {
    return expr.name;
  }
  return expr.is_constant() ? constant_text(expr) : call_text(expr);
}

}  // namespace hq
