#include <fmt/core.h>

#include <algorithm>

#include "core/functions/adapter.hpp"
#include "core/functions/java/methods.hpp"
#include "core/functions/operators/cast.hpp"
#include "core/jvm/java_functions.hpp"
#include "core/text_conversion.hpp"

namespace hq {
namespace {

const JavaMethods& java_methods() {
  static const JavaMethods methods = [] {
    JavaMethods all;
    add_java_number_methods(all);
    add_java_text_methods(all);
    add_java_net_and_util_methods(all);
    return all;
  }();
  return methods;
}

/// Null unless the argument is a constant string.
const std::string* constant_name(const CallSite& site, size_t index) {
  const Expr& name = *site.arguments[index];
  require_kind(site, index, TypeKind::string);
  if (name.is_constant() && name.value.is_null()) {
    throw semantic_error(ErrorCode::invalid_argument,
                         fmt::format("Argument {} of '{}' must not be NULL", index + 1, site.name));
  }
  return name.is_constant() ? &name.value.as_string() : nullptr;
}

bool passes_to_java(const Type& from, const Type& to) {
  return from.is(TypeKind::null) || (from.is_text() == to.is_text() && can_pass_as(from, to));
}

/// The overload with just these parameters, or else the first that they widen to.
const JavaMethod* find_overload(const std::vector<JavaMethod>& methods, std::string_view owner,
                                std::string_view name, const std::vector<Type>& types) {
  const JavaMethod* found = nullptr;
  for (const JavaMethod& method : methods) {
    if (method.owner != owner || method.name != name) {
      continue;
    }
    if (method.parameters == types) {
      return &method;
    }
    if (found == nullptr && std::ranges::equal(types, method.parameters, passes_to_java)) {
      found = &method;
    }
  }
  return found;
}

/// For a method that has no port: runs Hive's own class.
BoundScalar bind_in_java(std::string_view hive_class, const std::string* method, const CallSite& site) {
  try {
    return bind_java_scalar({fmt::format("org.apache.hadoop.hive.ql.udf.generic.{}", hive_class)}, site);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::semantic || method == nullptr) {
      throw;
    }
    throw semantic_error(ErrorCode::invalid_argument,
                         fmt::format("This call of {} runs in Java. {}", *method, error.message()));
  }
}

/// With `must_succeed`, what Java would throw fails the statement instead of giving NULL.
Kernel method_kernel(const JavaMethod& method, const StatementContext& context, bool must_succeed) {
  if (method.call != nullptr) {
    return value_kernel(method.result, [&method, must_succeed](JavaArguments arguments) {
      Value result = method.call(arguments);
      if (must_succeed && result.is_null()) {
        throw execution_error(
            fmt::format("{}.{} was given an argument that it does not accept", method.owner, method.name));
      }
      return result;
    });
  }
  const ScalarFunction* function = builtin_functions().scalar(method.builtin);
  if (function == nullptr) {
    throw internal_error(fmt::format("no function is named {}", method.builtin));
  }
  std::vector<ExprPtr> arguments;
  for (const Type& type : method.parameters) {
    arguments.push_back(make_column({.type = type}));
  }
  return function->bind({method.builtin, arguments, context}).kernel;
}

BoundScalar bind_reflect(const CallSite& site) {
  require_argument_count(site, 2, any_number);
  const std::string* owner = constant_name(site, 0);
  const std::string* name = constant_name(site, 1);
  std::vector<Type> types = argument_types(site);
  types.erase(types.begin(), types.begin() + 2);
  const bool may_be_ported =
      owner != nullptr && name != nullptr && !site.context.settings.boolean("hq.java.force");
  const JavaMethod* method =
      may_be_ported ? find_overload(java_methods().statics, *owner, *name, types) : nullptr;
  if (method == nullptr) {
    return bind_in_java("GenericUDFReflect", name, site);
  }
  Kernel call = [kernel = method_kernel(*method, site.context, false)](std::span<const Vector> arguments,
                                                                       size_t rows) {
    return kernel(arguments.subspan(2), rows);
  };
  std::vector<Type> parameters = method->parameters;
  parameters.insert(parameters.begin(), 2, TypeKind::string);
  if (method->result.is(TypeKind::string)) {
    return {std::move(parameters), TypeKind::string, std::move(call)};
  }
  // Not a cast, which would spell booleans in capitals.
  Kernel print = value_kernel(TypeKind::string, [method](JavaArguments result) {
    return Value(value_text(result[0], method->result));
  });
  return {std::move(parameters), TypeKind::string, chain_kernels(std::move(call), std::move(print))};
}

std::string java_class_of(const Type& type) {
  if (type.is_numeric()) {
    return "java.lang.Number";
  }
  if (type.is(TypeKind::date) || type.is(TypeKind::timestamp)) {
    return "Timestamp";
  }
  return type.is_text() ? "java.lang.String" : type.name();
}

/// The type that a method such as `intValue` converts to.
std::optional<Type> conversion_target(const Type& from, std::string_view name) {
  static constexpr std::array<std::pair<std::string_view, TypeKind>, 6> conversions = {{
      {"byteValue", TypeKind::tinyint},
      {"shortValue", TypeKind::smallint},
      {"intValue", TypeKind::integer},
      {"longValue", TypeKind::bigint},
      {"floatValue", TypeKind::float32},
      {"doubleValue", TypeKind::float64},
  }};
  for (const auto& [method, kind] : conversions) {
    if (name == method && from.is_numeric()) {
      return kind;
    }
  }
  return name == "toString" && !from.is(TypeKind::boolean) ? std::optional<Type>(TypeKind::string)
                                                           : std::nullopt;
}

Kernel without_method_name(Kernel kernel) {
  return [kernel = std::move(kernel)](std::span<const Vector> arguments, size_t rows) {
    std::vector<Vector> rest(arguments.begin(), arguments.end());
    rest.erase(rest.begin() + 1);
    return kernel(rest, rows);
  };
}

BoundScalar bind_reflect2(const CallSite& site) {
  require_argument_count(site, 2, any_number);
  const Type& object = require_primitive(site, 0);
  require_constant(site, 1);
  const std::string& name = *constant_name(site, 1);
  if (site.context.settings.boolean("hq.java.force")) {
    return bind_in_java("GenericUDFReflect2", &name, site);
  }
  std::vector<Type> types = argument_types(site);
  if (const std::optional<Type> target = conversion_target(object, name); target && types.size() == 2) {
    return {std::move(types), *target, without_method_name(cast_kernel(object, *target, site.context))};
  }
  types.erase(types.begin() + 1);
  const std::string owner = java_class_of(object);
  const JavaMethod* method = find_overload(java_methods().of_instances, owner, name, types);
  if (method == nullptr) {
    return bind_in_java("GenericUDFReflect2", &name, site);
  }
  std::vector<Type> parameters = method->parameters;
  parameters.insert(parameters.begin() + 1, TypeKind::string);
  return {std::move(parameters), method->result,
          without_method_name(method_kernel(*method, site.context, true))};
}

}  // namespace

void add_java_functions(FunctionRegistry& registry) {
  registry.add(ScalarFunction{
      {.names = {"reflect", "java_method"},
       .usage = "reflect(class, method, argument, ...)",
       .description =
           "The result, as text, of a Java method, such as `java.net.URLDecoder`'s `decode`; NULL where it "
           "throws.",
       .deterministic = false},
      bind_reflect});
  registry.add(
      ScalarFunction{{{"reflect2"},
                      "reflect2(value, method, argument, ...)",
                      "The result of a method of the value's Java class, such as a string's `indexOf`."},
                     bind_reflect2});
  add_scalar(registry,
             {.names = {"uuid"}, .usage = "uuid()", .description = "A random UUID.", .deterministic = false},
             {{}, TypeKind::string}, random_uuid);
}

}  // namespace hq
