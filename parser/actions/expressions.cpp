#include "parser/actions/expressions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "parser/actions/parameters.hpp"
#include "parser/ast/query.hpp"
#include "parser/token_values.hpp"

namespace hq::syntax {
namespace {

using Node = decltype(ast::Expression::node);

HeldExpression make(Context& c, size_t start, Node node, int child_height = 0) {
  const SourceRange range = c.since(start);
  return c.hold(ast::Expression{std::move(node), range, height_over(child_height, range)});
}

// The name in `name` or `database.name`, which the grammar could not yet tell from a column.
std::string function_name(const ast::Expression& name) {
  const auto* path = name.as<ast::ColumnRef>();
  if (path == nullptr || path->parts.size() > 2) {
    throw parse_error("Expected the name of a function before '('", name.range);
  }
  return path->parts.size() == 1 ? path->parts[0].text : path->parts[0].text + "." + path->parts[1].text;
}

// The singular of a unit of time that EXTRACT and FLOOR share, or nothing.
std::string_view time_unit(std::string_view word) {
  static constexpr std::array<std::string_view, 8> units = {"year", "quarter", "month",  "week",
                                                            "day",  "hour",    "minute", "second"};
  word.remove_suffix(word.ends_with('s') ? 1 : 0);
  const auto* unit = std::find(units.begin(), units.end(), word);
  return unit == units.end() ? "" : *unit;
}

std::string_view extracting_function(const ast::Expression& unit) {
  const auto* path = unit.as<ast::ColumnRef>();
  const std::string word = path != nullptr && path->parts.size() == 1 ? path->parts[0].text : "";
  if (word == "dayofweek" || word == "dow") {
    return "dayofweek";
  }
  const std::string_view name = time_unit(word);
  if (name.empty()) {
    throw parse_error("Expected YEAR, QUARTER, MONTH, WEEK, DAY, DAYOFWEEK, HOUR, MINUTE or SECOND",
                      unit.range);
  }
  return name == "week" ? "weekofyear" : name;
}

bool is_number(const ast::Literal* literal) {
  return literal != nullptr && literal->kind >= ast::LiteralKind::integer &&
         literal->kind <= ast::LiteralKind::float64;
}

}  // namespace

int height_of(const ast::ExpressionPtr& expression) {
  return expression ? expression->height : 0;
}

int height_of(const ast::Expressions& expressions) {
  int height = 0;
  for (const ast::ExpressionPtr& expression : expressions) {
    height = std::max(height, expression->height);
  }
  return height;
}

int height_of(const ast::SortKeys& keys) {
  int height = 0;
  for (const ast::SortKey& key : keys) {
    height = std::max(height, key.expression->height);
  }
  return height;
}

int height_of(const ast::Window& window) {
  return std::max(height_of(window.partition_by), height_of(window.order_by));
}

HeldExpression literal(Context& c, const Token& first, ast::LiteralKind kind, std::string text) {
  return make(c, first.offset, ast::Literal{kind, std::move(text)});
}

HeldExpression number(Context& c, const Token& token) {
  return c.hold(ast::Expression{number_of(token), token.range()});
}

HeldExpression continued_string(Context& c, HeldExpression string, const Token& more) {
  std::get<ast::Literal>(string->node).text += string_of(more);
  string->range = c.since(string->range.offset);
  return string;
}

HeldExpression interval(Context& c, size_t start, HeldExpression amount, std::string_view unit) {
  const auto* value = amount->as<ast::Literal>();
  if (unit != "year to month" && unit != "day to second") {
    const HeldExpression name = make(c, start, ast::Literal{ast::LiteralKind::string, std::string(unit)});
    return call(c, start, "internal_interval", {share(name), share(amount)});
  }
  const bool months = unit == "year to month";
  if (value == nullptr || value->kind != ast::LiteralKind::string) {
    const int height = amount->height;
    const Type type = months ? TypeKind::interval_year_month : TypeKind::interval_day_time;
    return make(c, start, ast::Cast{share(amount), type}, height);
  }
  const auto kind = months ? ast::LiteralKind::interval_year_month : ast::LiteralKind::interval_day_time;
  return make(c, start, ast::Literal{kind, std::get<ast::Literal>(take(amount).node).text});
}

HeldExpression column(Context& c, const Token& name) {
  return field(c, make(c, name.offset, ast::ColumnRef{}), name);
}

HeldExpression field(Context& c, HeldExpression operand, const Token& name) {
  const size_t start = operand->range.offset;
  const int height = operand->height;
  auto* path = std::get_if<ast::ColumnRef>(&operand->node);
  if (path == nullptr) {
    return make(c, start, ast::FieldAccess{share(operand), name_of(name)}, height);
  }
  path->parts.push_back(name_of(name));
  path->quoted = name.kind == TokenKind::quoted_name ? written_name(name) : "";
  operand->range = c.since(start);
  // Each part may become a level of field access.
  operand->height = height_over(static_cast<int>(path->parts.size()) - 1, operand->range);
  return operand;
}

HeldExpression star(Context& c, HeldExpression qualifier, const Token& token) {
  if (!qualifier) {
    return make(c, token.offset, ast::Star{});
  }
  const ast::Expression table = take(qualifier);
  const auto* path = table.as<ast::ColumnRef>();
  if (path == nullptr) {
    throw parse_error("Expected the name of a table before '.*'", table.range);
  }
  return make(c, table.range.offset, ast::Star{path->parts});
}

HeldExpression call(Context& c, size_t start, std::string_view name, ast::Expressions arguments) {
  const int height = height_of(arguments);
  return make(c, start, ast::Call{std::string(name), std::move(arguments)}, height);
}

HeldExpression prefix(Context& c, const Token& token, std::string_view name, HeldExpression operand) {
  return call(c, token.offset, name, {share(operand)});
}

HeldExpression postfix(Context& c, HeldExpression operand, std::string_view name) {
  return call_on(c, operand, name, {});
}

HeldExpression infix(Context& c, HeldExpression left, std::string_view name, HeldExpression right) {
  return call_on(c, left, name, {share(right)});
}

HeldExpression chain(Context& c, HeldExpression left, std::string_view name, HeldExpression right) {
  auto* links = std::get_if<ast::Call>(&left->node);
  if (links == nullptr || links->name != name || links->distinct || links->star || links->window) {
    return infix(c, left, name, right);
  }
  left->range = c.since(left->range.offset);
  left->height = std::max(left->height, height_over(right->height, right->range));
  links->arguments.push_back(share(right));
  return left;
}

HeldExpression call_on(Context& c, HeldExpression first, std::string_view name, ast::Expressions rest) {
  const size_t start = first->range.offset;
  rest.insert(rest.begin(), share(first));
  return call(c, start, name, std::move(rest));
}

HeldExpression negated_if(Context& c, bool negate, HeldExpression operand) {
  return negate ? postfix(c, operand, "not") : operand;
}

HeldExpression function_call(Context& c, HeldExpression name, bool distinct, HeldExpressions arguments) {
  const ast::Expression function = take(name);
  const HeldExpression result = call(c, function.range.offset, function_name(function), take(arguments));
  auto& node = std::get<ast::Call>(result->node);
  node.distinct = distinct;
  const auto* all = node.arguments.size() == 1 ? node.arguments[0]->as<ast::Star>() : nullptr;
  if (all != nullptr && all->qualifier.empty() && !distinct) {
    node.star = true;
    node.arguments.clear();
  }
  return result;
}

HeldExpression call_with_from(Context& c, HeldExpression name, HeldExpression first, ast::Expressions rest) {
  const ast::Expression function = take(name);
  const std::string written = function_name(function);
  if (written == "extract" && rest.size() == 1) {
    return call(c, function.range.offset, extracting_function(take(first)), std::move(rest));
  }
  if (written != "substring" && written != "substr") {
    throw parse_error(fmt::format("Unexpected FROM in a call of '{}'. Is a ')' missing?", written),
                      function.range);
  }
  rest.insert(rest.begin(), share(first));
  return call(c, function.range.offset, "substr", std::move(rest));
}

HeldExpression call_with_to(Context& c, HeldExpression name, HeldExpression value, const Token& unit) {
  const ast::Expression function = take(name);
  if (function_name(function) != "floor") {
    throw parse_error("Only FLOOR takes TO and a unit of time", function.range);
  }
  const std::string_view singular = time_unit(name_of(unit).text);
  if (singular.empty()) {
    throw parse_error("Expected YEAR, QUARTER, MONTH, WEEK, DAY, HOUR, MINUTE or SECOND", unit.range());
  }
  return call(c, function.range.offset, fmt::format("floor_{}", singular), {share(value)});
}

HeldExpression over(Context& c, HeldExpression function, Held<ast::Window> window) {
  function->range = c.since(function->range.offset);
  function->height = std::max(function->height, height_over(height_of(*window), window->range));
  std::get<ast::Call>(function->node).window = share(window);
  return function;
}

HeldExpression case_of(Context& c, const Token& first, HeldExpression value, HeldExpressions branches,
                       HeldExpression otherwise) {
  const std::string_view name = value ? "case" : "when";
  if (value) {
    branches->insert(branches->begin(), share(value));
  }
  if (otherwise) {
    branches->push_back(share(otherwise));
  }
  return call(c, first.offset, name, take(branches));
}

HeldExpression cast(Context& c, const Token& first, HeldExpression operand, Type type) {
  const int height = operand->height;
  return make(c, first.offset, ast::Cast{share(operand), std::move(type)}, height);
}

HeldExpression subquery(Context& c, size_t start, ast::Subquery::Kind kind, HeldExpression operand,
                        Held<ast::Query> query) {
  ast::Subquery node{kind, share(operand), share(query)};
  const int height = std::max(height_of(node.operand), node.query->height);
  return make(c, start, std::move(node), height);
}

HeldExpression parenthesized(Context& c, const Token& open, HeldExpression inner) {
  inner->range = c.since(open.offset);
  return inner;
}

HeldExpression parenthesized(Context& c, const Token& open, HeldExpressions first, HeldExpression last) {
  first->push_back(share(last));
  c.tuple_starts.insert(first->front()->range.offset);
  return call(c, open.offset, "struct", take(first));
}

ast::Expressions tuple_items(const Context& c, const ast::ExpressionPtr& expression) {
  const auto* tuple = expression->as<ast::Call>();
  if (tuple != nullptr && tuple->name == "struct" && !tuple->arguments.empty() &&
      c.tuple_starts.contains(tuple->arguments[0]->range.offset)) {
    return tuple->arguments;
  }
  return {expression};
}

ast::Expressions key_list(const Context& c, HeldExpressions keys) {
  ast::Expressions list = take(keys);
  return list.size() == 1 ? tuple_items(c, list[0]) : list;
}

ast::ExpressionPtr constant(ast::ExpressionPtr expression) {
  if (ast::ExpressionPtr bound = literal_of_parameter(*expression)) {
    return bound;
  }
  const auto* function = expression->as<ast::Call>();
  const std::string_view name = function == nullptr ? std::string_view() : function->name;
  if (expression->as<ast::Literal>() != nullptr || name == "current_date" || name == "current_timestamp") {
    return expression;
  }
  const bool negative = name == "negative" && function->arguments.size() == 1;
  const auto* magnitude = negative ? function->arguments[0]->as<ast::Literal>() : nullptr;
  if (!is_number(magnitude)) {
    throw parse_error("Expected a constant. Text and dates need quotes, as in '2024-01-31'",
                      expression->range);
  }
  return std::make_shared<const ast::Expression>(
      ast::Expression{ast::Literal{magnitude->kind, "-" + magnitude->text}, expression->range});
}

}  // namespace hq::syntax
