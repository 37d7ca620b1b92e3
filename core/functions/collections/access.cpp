#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/ascii.hpp"
#include "core/functions/adapter.hpp"
#include "core/functions/calls.hpp"
#include "core/functions/coercion.hpp"
#include "core/functions/collections/collections.hpp"
#include "core/functions/kernel_results.hpp"
#include "core/functions/operators/cast.hpp"
#include "core/functions/operators/comparison.hpp"
#include "core/spelling.hpp"

namespace hq {
namespace {

constexpr uint32_t nowhere = UINT32_MAX;

ListEntry list_at(const Vector& lists, size_t row) {
  return lists.is_null(row) ? ListEntry() : lists.at<ListEntry>(row);
}

/// The elements at `places`, and NULL for those that are `nowhere`.
Vector elements_at(const Vector& elements, Selection places) {
  if (elements.size() == 0) {
    return null_vector(elements.type(), places.size());
  }
  std::vector<uint8_t> missing(places.size());
  for (size_t row = 0; row < places.size(); ++row) {
    missing[row] = places[row] == nowhere ? 1 : 0;
    places.data()[row] = places[row] == nowhere ? 0 : places[row];
  }
  return elements.select(places).with_nulls(missing.data());
}

/// For each list, the place of the first element that equals the row's value of `wanted`. `elements` are the
/// lists' own, or their keys; `convert` gives them the type of `wanted`.
Selection find_elements(const Vector& lists, const Vector& elements, const Kernel& convert,
                        const Vector& wanted) {
  std::vector<uint32_t> rows;
  std::vector<uint32_t> places;
  for (uint32_t row = 0; row < lists.size(); ++row) {
    const ListEntry list = list_at(lists, row);
    for (uint32_t place = list.offset; place < list.offset + list.length; ++place) {
      rows.push_back(row);
      places.push_back(place);
    }
  }
  Selection found(lists.size());
  std::fill_n(found.data(), found.size(), nowhere);
  if (places.empty()) {
    return found;
  }
  const Vector candidates = elements.select(Selection::of(places));
  const Vector equal =
      equal_rows(convert({&candidates, 1}, places.size()), wanted.select(Selection::of(rows)));
  for (size_t i = places.size(); i-- > 0;) {
    if (!equal.is_null(i) && equal.at<uint8_t>(i) != 0) {
      found.data()[rows[i]] = places[i];
    }
  }
  return found;
}

Vector array_element(std::span<const Vector> arguments, size_t rows) {
  Selection places(rows);
  for (size_t row = 0; row < rows; ++row) {
    const ListEntry list = list_at(arguments[0], row);
    const int64_t index = arguments[1].is_null(row) ? -1 : arguments[1].at<int64_t>(row);
    places.data()[row] =
        index >= 0 && index < list.length ? list.offset + static_cast<uint32_t>(index) : nowhere;
  }
  return elements_at(arguments[0].children()[0], std::move(places));
}

BoundScalar bind_index(const CallSite& site) {
  require_argument_count(site, 2);
  const Type& type = site.arguments[0]->type;
  const Type& given = site.arguments[1]->type;
  if (type.is(TypeKind::array)) {
    if (!converts_implicitly(given, TypeKind::bigint)) {
      throw semantic_error(ErrorCode::invalid_argument_type,
                           "An array's index must be an integer, but it is " + given.name());
    }
    return {{type, TypeKind::bigint}, type.element(), array_element};
  }
  if (!type.is(TypeKind::map)) {
    throw semantic_error(ErrorCode::non_collection_type, "[] takes an array or a map, not " + type.name());
  }
  const std::optional<Type> key =
      converts_implicitly(given, type.key()) && given.is_text() != type.key().is_text()
          ? type.key()
          : common_type_for_union(given, type.key());
  if (!key) {
    throw semantic_error(
        ErrorCode::invalid_argument_type,
        fmt::format("The map's keys are {}, but the index is {}", type.key().name(), given.name()));
  }
  return {{type, *key},
          type.value(),
          [convert = cast_kernel(type.key(), *key, site.context)](std::span<const Vector> arguments,
                                                                  size_t /*rows*/) {
            const Vector& entries = arguments[0].children()[0];
            return elements_at(entries.field(1),
                               find_elements(arguments[0], entries.field(0), convert, arguments[1]));
          }};
}

BoundScalar bind_array_contains(const CallSite& site) {
  require_argument_count(site, 2);
  const Type& array = require_kind(site, 0, TypeKind::array);
  const std::optional<Type> common = common_type_for_union(array.element(), site.arguments[1]->type);
  if (!common) {
    throw argument_type_error(site, 1, array.element().name());
  }
  return {{array, *common},
          TypeKind::boolean,
          [convert = cast_kernel(array.element(), *common, site.context)](std::span<const Vector> arguments,
                                                                          size_t rows) {
            const Selection found =
                find_elements(arguments[0], arguments[0].children()[0], convert, arguments[1]);
            Vector result = Vector::allocate(TypeKind::boolean, rows);
            std::ranges::transform(found, result.mutable_values<uint8_t>(),
                                   [](uint32_t place) { return place != nowhere; });
            return result;
          }};
}

/// The arrays of one field of the lists' records. A NULL list gives an empty one.
Vector lists_of_field(const Vector& lists, size_t field) {
  Vector values = lists.children()[0].field(field);
  const Type type = Type::array(values.type());
  Vector result = Vector::list(type, lists.size(), std::move(values));
  for (size_t row = 0; row < lists.size(); ++row) {
    result.mutable_values<ListEntry>()[row] = list_at(lists, row);
  }
  return result;
}

BoundScalar bind_field(const CallSite& site) {
  const Type& type = site.arguments[0]->type;
  const bool is_array = type.is(TypeKind::array);
  const Type& record = is_array ? type.element() : type;
  if (!record.is(TypeKind::structure)) {
    throw semantic_error(ErrorCode::invalid_dot,
                         "'.' takes a struct or an array of structs, not " + type.name());
  }
  const size_t field = require_field(record, require_constant(site, 1).as_string());
  const Type& result = record.fields()[field].type;
  return {argument_types(site), is_array ? Type::array(result) : result,
          [is_array, field](std::span<const Vector> arguments, size_t /*rows*/) {
            if (!is_array) {
              return arguments[0].field(field);
            }
            Vector lists = lists_of_field(arguments[0], field);
            inherit_nulls(lists, arguments[0]);
            return lists;
          }};
}

BoundScalar bind_map_part(const CallSite& site, size_t field) {
  require_argument_count(site, 1);
  const Type& map = require_kind(site, 0, TypeKind::map);
  return {{map},
          Type::array(map.element().fields()[field].type),
          [field](std::span<const Vector> arguments, size_t /*rows*/) {
            return lists_of_field(arguments[0], field);
          }};
}

BoundScalar bind_size(const CallSite& site) {
  require_argument_count(site, 1);
  const Type& type = site.arguments[0]->type;
  if (type.storage() != Storage::list && !type.is(TypeKind::null)) {
    throw argument_type_error(site, 0, "an array or a map");
  }
  return {{type}, TypeKind::integer, [](std::span<const Vector> arguments, size_t rows) {
            Vector sizes = Vector::allocate(TypeKind::integer, rows);
            for (size_t row = 0; row < rows; ++row) {
              sizes.mutable_values<int64_t>()[row] =
                  arguments[0].is_null(row) ? -1 : int64_t{arguments[0].at<ListEntry>(row).length};
            }
            return sizes;
          }};
}

Type unions_as_structs(const Type& type) {
  if (type.is_primitive()) {
    return type;
  }
  if (type.is(TypeKind::array)) {
    return Type::array(unions_as_structs(type.element()));
  }
  if (type.is(TypeKind::map)) {
    return Type::map(type.key(), unions_as_structs(type.value()));
  }
  const bool is_union = type.is(TypeKind::union_type);
  std::vector<Field> fields;
  for (const Field& field : type.fields().subspan(is_union ? 1 : 0)) {
    fields.push_back(
        {is_union ? fmt::format("tag_{}", fields.size()) : field.name, unions_as_structs(field.type)});
  }
  return Type::structure(std::move(fields));
}

Value without_tags(const Type& type, const Value& value) {
  if (type.is_primitive() || value.is_null()) {
    return value;
  }
  const Value::Values& parts = value.as_values();
  Value::Values kept;
  for (size_t i = type.is(TypeKind::union_type) ? 1 : 0; i < parts.size(); ++i) {
    kept.push_back(
        without_tags(type.storage() == Storage::list ? type.element() : type.fields()[i].type, parts[i]));
  }
  return Value(std::move(kept));
}

BoundScalar bind_extract_union(const CallSite& site) {
  require_argument_count(site, 1, 2);
  const Type& type = site.arguments[0]->type;
  if (site.arguments.size() == 1) {
    const Type result = unions_as_structs(type);
    if (result == type) {
      throw argument_type_error(site, 0, "a union or hold one");
    }
    return {{type}, result, value_kernel(result, [type](std::span<const Value> values) {
              return without_tags(type, values[0]);
            })};
  }
  require_kind(site, 0, TypeKind::union_type);
  const Value& tag = require_constant(site, 1);
  if (!site.arguments[1]->type.is_integral() || tag.is_null() || tag.as_int64() < 0 ||
      tag.as_int64() >= std::ssize(type.fields()) - 1) {
    throw semantic_error(ErrorCode::invalid_argument, fmt::format("The tag for '{}' must be 0 to {}",
                                                                  site.name, type.fields().size() - 2));
  }
  const auto field = static_cast<size_t>(tag.as_int64()) + 1;
  return {argument_types(site), type.fields()[field].type,
          [field](std::span<const Vector> arguments, size_t /*rows*/) { return arguments[0].field(field); }};
}

}  // namespace

size_t require_field(const Type& record, std::string_view name) {
  std::vector<std::string> names;
  for (const Field& field : record.fields()) {
    if (equals_ignoring_case(field.name, name)) {
      return names.size();
    }
    names.push_back(field.name);
  }
  throw semantic_error(ErrorCode::invalid_column, fmt::format("{} has no field '{}'.{}", record.name(), name,
                                                              did_you_mean(name, names)));
}

void add_collection_access(FunctionRegistry& registry) {
  registry.add(ScalarFunction{
      {.names = {"index"},
       .usage = "collection[key]",
       .description = "An array's element, counted from 0, or a map's value; NULL if there is none.",
       .strict = true},
      bind_index});
  registry.add(ScalarFunction{
      {.names = {"$field"},
       .usage = "struct.field",
       .description = "A struct's field, or the array of that field of each struct in an array.",
       .strict = true},
      bind_field});
  registry.add(ScalarFunction{
      {{"size"}, "size(collection)", "The number of elements of an array or a map; -1 for NULL."},
      bind_size});
  registry.add(ScalarFunction{{{"array_contains"},
                               "array_contains(array, value)",
                               "Whether an element equals the value. FALSE if either is NULL."},
                              bind_array_contains});
  registry.add(ScalarFunction{{{"map_keys"}, "map_keys(map)", "The array of a map's keys; empty for NULL."},
                              [](const CallSite& site) { return bind_map_part(site, 0); }});
  registry.add(
      ScalarFunction{{{"map_values"}, "map_values(map)", "The array of a map's values; empty for NULL."},
                     [](const CallSite& site) { return bind_map_part(site, 1); }});
  registry.add(ScalarFunction{{{"extract_union"},
                               "extract_union(value[, tag])",
                               "The alternative at `tag`; or the value with each union in it as a struct of "
                               "`tag_0`, `tag_1` and so on."},
                              bind_extract_union});
}

}  // namespace hq
