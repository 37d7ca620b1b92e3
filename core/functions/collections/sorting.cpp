#include <algorithm>
#include <utility>

#include "core/ascii.hpp"
#include "core/functions/adapter.hpp"
#include "core/functions/collections/collections.hpp"
#include "core/functions/operators/comparison.hpp"

namespace hq {
namespace {

using Order = std::function<bool(const Value&, const Value&)>;

BoundScalar bind_sort(const CallSite& site, Order less) {
  const Type& array = site.arguments[0]->type;
  return {argument_types(site), array,
          value_kernel(array, [less = std::move(less)](std::span<const Value> arguments) {
            Value::Values elements = arguments[0].as_values();
            std::stable_sort(elements.begin(), elements.end(),
                             [&](const Value& a, const Value& b) { return less(a, b); });
            return Value(std::move(elements));
          })};
}

BoundScalar bind_sort_array(const CallSite& site) {
  require_argument_count(site, 1);
  return bind_sort(site, [type = require_kind(site, 0, TypeKind::array).element()](
                             const Value& a, const Value& b) { return compare_as(type, a, b) < 0; });
}

BoundScalar bind_sort_array_by(const CallSite& site) {
  require_argument_count(site, 2, any_number);
  const Type& record = require_kind(site, 0, TypeKind::array).element();
  if (!record.is(TypeKind::structure)) {
    throw argument_type_error(site, 0, "an array of structs");
  }
  std::vector<size_t> fields;
  int sign = 1;
  for (size_t i = 1; i < site.arguments.size(); ++i) {
    const Value& argument = require_constant(site, i);
    if (!site.arguments[i]->type.is_text() || argument.is_null()) {
      throw argument_type_error(site, i, "a string that names a field");
    }
    const std::string name = to_lower(trim(argument.as_string()));
    if (i > 1 && i + 1 == site.arguments.size() && (name == "asc" || name == "desc")) {
      sign = name == "asc" ? 1 : -1;
    } else {
      fields.push_back(require_field(record, name));
    }
  }
  return bind_sort(site, [record, fields, sign](const Value& a, const Value& b) {
    if (a.is_null() || b.is_null()) {
      return sign * compare(a, b) < 0;
    }
    for (const size_t field : fields) {
      if (const int order =
              compare_as(record.fields()[field].type, a.as_values()[field], b.as_values()[field])) {
        return sign * order < 0;
      }
    }
    return false;
  });
}

}  // namespace

void add_collection_sorting(FunctionRegistry& registry) {
  registry.add(ScalarFunction{{.names = {"sort_array"},
                               .usage = "sort_array(array)",
                               .description = "The array in ascending order, NULLs first.",
                               .strict = true},
                              bind_sort_array});
  registry.add(ScalarFunction{{.names = {"sort_array_by"},
                               .usage = "sort_array_by(array, field, ...[, 'ASC' | 'DESC'])",
                               .description = "An array of structs in the order of the named fields.",
                               .strict = true},
                              bind_sort_array_by});
}

}  // namespace hq
