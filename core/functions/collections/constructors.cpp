#include <fmt/core.h>

#include <map>
#include <utility>

#include "core/ascii.hpp"
#include "core/functions/adapter.hpp"
#include "core/functions/collections/collections.hpp"
#include "core/functions/kernel_results.hpp"
#include "core/functions/operators/conditional.hpp"

namespace hq {
namespace {

/// The common type of every `step`th argument. Hive takes string where they say nothing.
Type element_type(const CallSite& site, size_t first, size_t step) {
  Type type;
  for (size_t i = first; i < site.arguments.size(); i += step) {
    type = require_common_type(site, i, type);
  }
  return type.is(TypeKind::null) ? TypeKind::string : type;
}

void require_pairs(const CallSite& site) {
  if (site.arguments.size() % 2 != 0) {
    throw semantic_error(
        ErrorCode::invalid_argument_length,
        fmt::format("'{}' takes arguments in pairs, but got {}", site.name, site.arguments.size()));
  }
}

BoundScalar bind_array(const CallSite& site) {
  const Type type = Type::array(element_type(site, 0, 1));
  return {std::vector(site.arguments.size(), type.element()), type,
          [type](std::span<const Vector> arguments, size_t rows) {
            Vector result = Vector::list(type, rows, interleave(type.element(), rows, arguments));
            const auto length = static_cast<uint32_t>(arguments.size());
            for (uint32_t row = 0; row < rows; ++row) {
              result.mutable_values<ListEntry>()[row] = {row * length, length};
            }
            return result;
          }};
}

/// A key that comes again keeps its first place and takes its last value.
Value map_of_pairs(std::span<const Value> arguments) {
  std::map<Value, size_t> places;
  Value::Values entries;
  for (size_t i = 0; i < arguments.size(); i += 2) {
    const size_t place = places.emplace(arguments[i], places.size()).first->second;
    entries.resize(places.size());
    entries[place] = Value(Value::Values{arguments[i], arguments[i + 1]});
  }
  return Value(std::move(entries));
}

BoundScalar bind_map(const CallSite& site) {
  require_pairs(site);
  const Type type = Type::map(element_type(site, 0, 2), element_type(site, 1, 2));
  BoundScalar bound{.result = type, .kernel = value_kernel(type, map_of_pairs, NullArguments::are_passed)};
  for (size_t i = 0; i < site.arguments.size(); i += 2) {
    require_primitive(site, i);
    bound.parameters.insert(bound.parameters.end(), {type.key(), type.value()});
  }
  return bound;
}

/// The fields are the last of every `step` arguments.
BoundScalar bind_record(const CallSite& site, std::vector<Field> fields, size_t step) {
  const Type type = Type::structure(std::move(fields));
  return {argument_types(site), type, [type, step](std::span<const Vector> arguments, size_t rows) {
            std::vector<Vector> values;
            for (size_t i = step - 1; i < arguments.size(); i += step) {
              values.push_back(arguments[i]);
            }
            return Vector::record(type, rows, std::move(values));
          }};
}

BoundScalar bind_struct(const CallSite& site) {
  std::vector<Field> fields;
  for (const ExprPtr& argument : site.arguments) {
    fields.push_back({fmt::format("col{}", fields.size() + 1), argument->type});
  }
  return bind_record(site, std::move(fields), 1);
}

BoundScalar bind_named_struct(const CallSite& site) {
  require_pairs(site);
  std::vector<Field> fields;
  for (size_t i = 0; i < site.arguments.size(); i += 2) {
    const Value& name = require_constant(site, i);
    if (!site.arguments[i]->type.is_text() || name.is_null()) {
      throw argument_type_error(site, i, "a string that names a field");
    }
    fields.push_back({to_lower(name.as_string()), site.arguments[i + 1]->type});
  }
  return bind_record(site, std::move(fields), 2);
}

Value union_of_alternatives(std::span<const Value> arguments) {
  if (arguments[0].is_null()) {
    return {};
  }
  const int64_t tag = arguments[0].as_int64();
  if (tag < 0 || tag + 1 >= std::ssize(arguments)) {
    throw execution_error(
        fmt::format("The tag of create_union is {}, but must be 0 to {}", tag, arguments.size() - 2));
  }
  Value::Values parts(arguments.size());
  parts[0] = arguments[0];
  parts[static_cast<size_t>(tag) + 1] = arguments[static_cast<size_t>(tag) + 1];
  return Value(std::move(parts));
}

BoundScalar bind_create_union(const CallSite& site) {
  require_argument_count(site, 2, any_number);
  require_passable(site, 0, TypeKind::bigint);
  std::vector<Type> parameters = argument_types(site);
  const Type type = Type::union_of({parameters.begin() + 1, parameters.end()});
  parameters[0] = TypeKind::bigint;
  return {std::move(parameters), type, value_kernel(type, union_of_alternatives, NullArguments::are_passed)};
}

}  // namespace

void add_collection_constructors(FunctionRegistry& registry) {
  registry.add(ScalarFunction{
      {{"array"}, "array(element, ...)", "An array of the arguments, in their common type."}, bind_array});
  registry.add(ScalarFunction{
      {{"map"}, "map(key, value, ...)", "A map of the pairs. Of equal keys, the last one's value counts."},
      bind_map});
  registry.add(ScalarFunction{
      {{"struct"}, "struct(value, ...)", "A struct whose fields are named `col1`, `col2` and so on."},
      bind_struct});
  registry.add(ScalarFunction{{{"named_struct"},
                               "named_struct(name, value, ...)",
                               "A struct with these fields. The names are constants."},
                              bind_named_struct});
  registry.add(ScalarFunction{{{"create_union"},
                               "create_union(tag, alternative, ...)",
                               "A union that holds the alternative at `tag`, counted from 0."},
                              bind_create_union});
}

}  // namespace hq
