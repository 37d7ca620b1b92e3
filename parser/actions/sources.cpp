#include "parser/actions/sources.hpp"

#include <algorithm>
#include <charconv>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include "core/ascii.hpp"
#include "parser/token_values.hpp"

namespace hq::syntax {

using SampleKind = ast::TableSample::Kind;

Held<ast::TableName> table_name(Context& c, const Token& database, const Token& name) {
  const bool qualified = database.length > 0;
  const SourceRange range = c.since(qualified ? database.offset : name.offset);
  // Hive also splits `db.table` where one pair of backticks holds both.
  const std::string whole = (qualified ? name_of(database).text + "." : "") + name_of(name).text;
  const std::vector<std::string_view> parts = split(whole, '.');
  if (parts.size() > 2 || parts.front().empty() || parts.back().empty()) {
    throw parse_error("'" + whole + "' is not of the form 'name' or 'database.name'", range);
  }
  return c.hold(
      ast::TableName{std::string(parts.size() == 2 ? parts[0] : ""), std::string(parts.back()), range});
}

HeldSource named_table(Context& c, Held<ast::TableName> name, Held<ast::Properties> properties,
                       Held<ast::TableSample> sample, const Token& alias) {
  const SourceRange range = c.since(name->range.offset);
  const int height = height_over(sample ? height_of(sample->on) : 0, range);
  ast::NamedTable table{take(name), name_of(alias), take(properties), take_optional(sample)};
  return c.hold(ast::TableRef{std::move(table), range, height});
}

HeldSource derived_table(Context& c, size_t start, Held<ast::Query> query, const Token& alias,
                         Held<ast::Names> columns) {
  const int height = query->height;
  ast::DerivedTable table{share(query), name_of(alias), take(columns)};
  return c.hold(ast::TableRef{std::move(table), c.since(start), height});
}

HeldSource joined(Context& c, HeldSource left, ast::JoinKind kind, HeldSource right, HeldExpression condition,
                  Held<ast::Names> using_columns) {
  ast::Join join{kind, share(left), share(right), share(condition), take(using_columns)};
  const int below = std::max({join.left->height, join.right->height, height_of(join.condition)});
  const int height = height_over(below, join.right->range);
  const SourceRange range = c.since(join.left->range.offset);
  return c.hold(ast::TableRef{std::move(join), range, height});
}

HeldSource lateral_view(Context& c, const Token& first, bool outer, HeldExpression function,
                        const Token& alias, Held<ast::Names> columns) {
  const int height = function->height;
  ast::LateralView view{nullptr, outer, share(function), name_of(alias), take(columns)};
  return c.hold(ast::TableRef{std::move(view), c.since(first.offset), height});
}

HeldExpression inline_rows(Context& c, const Token& first, Held<ast::Query> values) {
  const ast::Query query = take(values);
  ast::Expressions rows;
  for (const ast::Expressions& row : std::get<ast::Values>(query.body).rows) {
    rows.push_back(share(call(c, row.front()->range.offset, "struct", row)));
  }
  return prefix(c, first, "inline", call(c, first.offset, "array", std::move(rows)));
}

ast::TableRef stacked_on(ast::TableRefPtr input, const ast::TableRef& views) {
  ast::TableRef result = views;
  auto& view = std::get<ast::LateralView>(result.node);
  view.input = view.input ? std::make_shared<const ast::TableRef>(stacked_on(std::move(input), *view.input))
                          : std::move(input);
  result.height = height_over(std::max(view.input->height, view.function->height), views.range);
  const uint32_t start = view.input->range.offset;
  result.range = {start, views.range.offset + views.range.length - start};
  return result;
}

Held<ast::TableSample> bucket_sample(Context& c, const Token& bucket, const Token& count,
                                     HeldExpressions on) {
  return c.hold(ast::TableSample{.kind = SampleKind::bucket,
                                 .bucket = integer_of(bucket),
                                 .bucket_count = integer_of(count),
                                 .on = take(on)});
}

Held<ast::TableSample> percent_sample(Context& c, const Token& percent) {
  double value = 0;
  const char* end = percent.data + percent.length;
  const auto [stop, error] = std::from_chars(percent.data, end, value);
  if (stop != end || error != std::errc() || value > 100) {
    throw parse_error("Expected a percentage between 0 and 100", percent.range());
  }
  return c.hold(ast::TableSample{.kind = SampleKind::percent, .percent = value});
}

Held<ast::TableSample> rows_sample(Context& c, const Token& rows) {
  return c.hold(ast::TableSample{.kind = SampleKind::rows, .amount = integer_of(rows)});
}

Held<ast::TableSample> bytes_sample(Context& c, const Token& size) {
  const size_t power = std::string_view("bkmg").find(to_lower(size.text()).back());
  if (power == std::string_view::npos || !is_digit(size.text()[0])) {
    throw parse_error("Expected BUCKET, a number with PERCENT or ROWS, or a size such as 100M", size.range());
  }
  Token digits = size;
  --digits.length;
  const int64_t unit = int64_t{1} << (10 * power);
  const int64_t count = std::min(integer_of(digits), std::numeric_limits<int64_t>::max() / unit);
  return c.hold(ast::TableSample{.kind = SampleKind::bytes, .amount = count * unit});
}

}  // namespace hq::syntax
