#include "core/functions/adapter.hpp"

#include <algorithm>

#include "core/vector_builder.hpp"

namespace hq {

BoundScalar bind_signature(const CallSite& site, const Signature& signature, Kernel kernel) {
  const size_t most = signature.parameters.size();
  const size_t given = site.arguments.size();
  require_argument_count(site, most - signature.defaults.size(), most);
  BoundScalar bound{.result = signature.result};
  std::vector<Vector> defaults;
  for (size_t i = 0; i < most; ++i) {
    const Type& parameter = signature.parameters[i];
    if (i < given) {
      require_passable(site, i, parameter);
      bound.parameters.push_back(parameter);
    } else {
      defaults.push_back(
          Vector::constant(parameter, signature.defaults[signature.defaults.size() - (most - i)], 1));
    }
  }
  if (defaults.empty()) {
    bound.kernel = std::move(kernel);
    return bound;
  }
  bound.kernel = [kernel = std::move(kernel), defaults](std::span<const Vector> arguments, size_t rows) {
    std::vector<Vector> all(arguments.begin(), arguments.end());
    for (const Vector& constant : defaults) {
      all.push_back(constant.repeat(0, rows));
    }
    return kernel(all, rows);
  };
  return bound;
}

void add_kernel(FunctionRegistry& registry, FunctionInfo info, Signature signature, Kernel kernel) {
  registry.add(ScalarFunction{
      std::move(info), [signature = std::move(signature), kernel = std::move(kernel)](const CallSite& site) {
        return bind_signature(site, signature, kernel);
      }});
}

Kernel value_kernel(Type result, ValueBody body, NullArguments nulls) {
  return [result = std::move(result), body = std::move(body), nulls](std::span<const Vector> arguments,
                                                                     size_t rows) {
    VectorBuilder builder(result, rows);
    std::vector<Value> values(arguments.size());
    for (size_t row = 0; row < rows; ++row) {
      for (size_t i = 0; i < arguments.size(); ++i) {
        if (row == 0 || !arguments[i].is_constant()) {
          values[i] = arguments[i].value_at(row);
        }
      }
      if (nulls == NullArguments::give_null && std::ranges::any_of(values, &Value::is_null)) {
        builder.add_null();
      } else {
        builder.add_value(body(values));
      }
    }
    return builder.finish();
  };
}

}  // namespace hq
