#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/functions/arguments.hpp"
#include "core/functions/kernel_results.hpp"
#include "core/functions/operators/conditional.hpp"
#include "core/functions/registry.hpp"

namespace hq {
namespace {

/// Each row number as many times as `count_of` says.
template <class Count>
Selection repeated_rows(size_t rows, Count count_of) {
  size_t total = 0;
  for (size_t row = 0; row < rows; ++row) {
    if (__builtin_add_overflow(total, count_of(row), &total) || total > UINT32_MAX) {
      throw execution_error(
          fmt::format("A table function cannot make over {} rows from one batch", UINT32_MAX));
    }
  }
  Selection sources(total);
  uint32_t* out = sources.data();
  for (uint32_t row = 0; row < rows; ++row) {
    out = std::fill_n(out, count_of(row), row);
  }
  return sources;
}

/// A row an element. The columns are views of the lists' own elements, or of their fields.
GeneratedRows unnest(const Vector& lists, bool with_position, bool as_fields) {
  const auto length_of = [&](size_t row) { return lists.is_null(row) ? 0 : lists.at<ListEntry>(row).length; };
  GeneratedRows generated{.sources = repeated_rows(lists.size(), length_of)};
  const size_t total = generated.sources.size();
  Selection places(total);
  Vector positions = Vector::allocate(TypeKind::integer, with_position ? total : 0);
  size_t next = 0;
  for (size_t row = 0; row < lists.size(); ++row) {
    const uint32_t length = length_of(row);
    std::iota(places.data() + next, places.data() + next + length, lists.at<ListEntry>(row).offset);
    if (with_position) {
      std::iota(positions.mutable_values<int64_t>() + next,
                positions.mutable_values<int64_t>() + next + length, 0);
    }
    next += length;
  }
  generated.rows.rows = total;
  std::vector<Vector>& columns = generated.rows.columns;
  if (with_position) {
    columns.push_back(std::move(positions));
  }
  const Vector elements = lists.children()[0].select(places);
  if (!as_fields) {
    columns.push_back(elements);
    return generated;
  }
  for (size_t field = 0; field < elements.type().fields().size(); ++field) {
    columns.push_back(elements.field(field));
  }
  return generated;
}

/// `element_name` is empty where each field of the elements is a column.
BoundTableFunction bind_unnest(const Type& type, bool with_position, const std::string& element_name) {
  BoundTableFunction bound{.parameters = {type}};
  if (with_position) {
    bound.columns.push_back({"pos", TypeKind::integer});
  }
  const bool as_fields = element_name.empty();
  if (as_fields) {
    bound.columns.insert(bound.columns.end(), type.element().fields().begin(), type.element().fields().end());
  } else {
    bound.columns.push_back({element_name, type.element()});
  }
  bound.generate = [=](std::span<const Vector> arguments, size_t /*rows*/) {
    return unnest(arguments[0], with_position, as_fields);
  };
  return bound;
}

BoundTableFunction bind_explode(const CallSite& site, bool with_position) {
  require_argument_count(site, 1);
  const Type& type = site.arguments[0]->type;
  if (type.is(TypeKind::map)) {
    return bind_unnest(type, with_position, "");
  }
  if (!type.is(TypeKind::array)) {
    throw argument_type_error(site, 0, "an array or a map");
  }
  return bind_unnest(type, with_position, with_position ? "val" : "col");
}

BoundTableFunction bind_inline(const CallSite& site) {
  require_argument_count(site, 1);
  const Type& type = site.arguments[0]->type;
  if (!type.is(TypeKind::array) || !type.element().is(TypeKind::structure)) {
    throw argument_type_error(site, 0, "an array of structs");
  }
  return bind_unnest(type, false, "");
}

GeneratedRows stack(std::span<const Field> columns, size_t height, std::span<const Vector> values,
                    size_t rows) {
  GeneratedRows generated{{.rows = rows * height},
                          repeated_rows(rows, [height](size_t /*row*/) { return height; })};
  for (size_t column = 0; column < columns.size(); ++column) {
    const Type& type = columns[column].type;
    std::vector<Vector> levels;
    for (size_t place = column; levels.size() < height; place += columns.size()) {
      levels.push_back(place < values.size() ? values[place] : null_vector(type, rows));
    }
    generated.rows.columns.push_back(interleave(type, rows, levels));
  }
  return generated;
}

BoundTableFunction bind_stack(const CallSite& site) {
  require_argument_count(site, 2, any_number);
  const Value& first = require_constant(site, 0);
  if (!site.arguments[0]->type.is_integral() || first.is_null() || first.as_int64() < 1) {
    throw semantic_error(ErrorCode::invalid_argument,
                         "Argument 1 of 'stack' must be a number of rows, at least 1");
  }
  const auto height = static_cast<size_t>(first.as_int64());
  const size_t count = site.arguments.size() - 1;
  const size_t width = (count + height - 1) / height;
  BoundTableFunction bound{.parameters = argument_types(site)};
  for (size_t column = 0; column < width; ++column) {
    Type type;
    for (size_t i = column + 1; i <= count; i += width) {
      type = require_common_type(site, i, type);
    }
    for (size_t i = column + 1; i <= count; i += width) {
      bound.parameters[i] = type;
    }
    bound.columns.push_back({fmt::format("col{}", column), type});
  }
  bound.generate = [columns = bound.columns, height](std::span<const Vector> arguments, size_t rows) {
    return stack(columns, height, arguments.subspan(1), rows);
  };
  return bound;
}

BoundTableFunction bind_replicate_rows(const CallSite& site) {
  require_argument_count(site, 2, any_number);
  require_passable(site, 0, TypeKind::bigint);
  BoundTableFunction bound{.parameters = argument_types(site)};
  bound.parameters[0] = TypeKind::bigint;
  for (const Type& type : bound.parameters) {
    bound.columns.push_back({fmt::format("col{}", bound.columns.size()), type});
  }
  bound.generate = [](std::span<const Vector> arguments, size_t rows) {
    const Vector& counts = arguments[0];
    const Selection sources = repeated_rows(rows, [&](size_t row) {
      return counts.is_null(row) ? 0 : static_cast<size_t>(std::max<int64_t>(counts.at<int64_t>(row), 0));
    });
    return GeneratedRows{Batch{{arguments.begin(), arguments.end()}, rows}.select(sources), sources};
  };
  return bound;
}

}  // namespace

void add_table_functions(FunctionRegistry& registry) {
  registry.add(
      TableFunction{{{"explode"},
                     "explode(collection)",
                     "A row for each element of an array (`col`) or entry of a map (`key`, `value`)."},
                    [](const CallSite& site) { return bind_explode(site, false); }});
  registry.add(TableFunction{
      {{"posexplode"}, "posexplode(collection)", "Like `explode`, after a column `pos` that counts from 0."},
      [](const CallSite& site) { return bind_explode(site, true); }});
  registry.add(TableFunction{
      {{"inline"}, "inline(array)", "A row for each struct in an array, with a column for each field."},
      bind_inline});
  registry.add(TableFunction{{{"stack"},
                              "stack(rows, value, ...)",
                              "The values laid out in that many rows, the last filled up with NULLs."},
                             bind_stack});
  registry.add(TableFunction{{{"replicate_rows"},
                              "replicate_rows(count, value, ...)",
                              "The row of all the arguments, `count` times."},
                             bind_replicate_rows});
}

}  // namespace hq
