// These functions only choose types. The evaluator computes them, each argument for the rows that need it.
#include "core/functions/operators/conditional.hpp"

#include <fmt/core.h>

#include "core/functions/arguments.hpp"
#include "core/functions/coercion.hpp"
#include "core/functions/operators/operators.hpp"

namespace hq {
namespace {

BoundScalar bind_when(const CallSite& site) {
  const size_t count = site.arguments.size();
  const auto is_condition = [count](size_t index) { return index % 2 == 0 && index + 1 < count; };
  Type result;
  for (size_t i = 0; i < count; ++i) {
    const Type& type = site.arguments[i]->type;
    if (is_condition(i) && !converts_implicitly(type, TypeKind::boolean)) {
      throw semantic_error(ErrorCode::invalid_argument_type,
                           "A WHEN condition must be boolean, but it is " + type.name());
    }
    const std::optional<Type> common = is_condition(i) ? result : common_type(result, type);
    if (!common) {
      throw semantic_error(ErrorCode::invalid_argument_type,
                           fmt::format("The results of CASE must have a common type, but they are {} and {}",
                                       result.name(), type.name()));
    }
    result = *common;
  }
  BoundScalar bound{.result = result};
  for (size_t i = 0; i < count; ++i) {
    bound.parameters.push_back(is_condition(i) ? TypeKind::boolean : result);
  }
  return bound;
}

BoundScalar bind_coalesce(const CallSite& site) {
  require_argument_count(site, 1, any_number);
  Type result;
  for (size_t i = 0; i < site.arguments.size(); ++i) {
    result = require_common_type(site, i, result);
  }
  return {std::vector(site.arguments.size(), result), result};
}

BoundScalar bind_with(const CallSite& site) {
  return {argument_types(site), site.arguments[1]->type};
}

}  // namespace

Type require_common_type(const CallSite& site, size_t index, const Type& so_far) {
  if (const std::optional<Type> common = common_type(so_far, site.arguments[index]->type)) {
    return *common;
  }
  throw argument_type_error(site, index, "of a type that goes with " + so_far.name());
}

void add_conditionals(FunctionRegistry& registry) {
  registry.add(ScalarFunction{{{"when"},
                               "CASE WHEN condition THEN result ... [ELSE other] END",
                               "The result of the first condition that is TRUE, else `other` or NULL."},
                              bind_when});
  registry.add(ScalarFunction{{{"coalesce"}, "coalesce(a, ...)", "The first argument that is not NULL."},
                              bind_coalesce});
  registry.add(
      ScalarFunction{{.names = {"$with"},
                      .usage = "$with(value, body)",
                      .description = "The body, in which each `$it()` is the value, computed once a row.",
                      .deterministic = false},
                     bind_with});
  registry.add(ScalarFunction{{.names = {"$it"},
                               .usage = "$it()",
                               .description = "The value of the nearest `$with`.",
                               .deterministic = false},
                              [](const CallSite& site) { return BoundScalar{.result = site.target}; }});
}

}  // namespace hq
