#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/functions/registry.hpp"

// The methods of the JDK that `reflect` and `reflect2` can call without a JVM.
namespace hq {

using JavaArguments = std::span<const Value>;

struct JavaMethod {
  std::string_view owner;
  std::string_view name;
  /// An instance method's first parameter is its object.
  std::vector<Type> parameters;
  Type result;
  /// Gets no NULLs, and gives NULL where Java throws. Null for a method that `builtin` computes.
  Value (*call)(JavaArguments arguments) = nullptr;
  /// The function of Hive that does the same, if there is one.
  std::string_view builtin;
};

struct JavaMethods {
  std::vector<JavaMethod> statics;
  std::vector<JavaMethod> of_instances;
};

/// `reflect`, `reflect2` and `uuid`.
void add_java_functions(FunctionRegistry& registry);

// One a file.
void add_java_number_methods(JavaMethods& methods);
void add_java_text_methods(JavaMethods& methods);
void add_java_net_and_util_methods(JavaMethods& methods);

/// A random UUID in its usual text form.
std::string random_uuid();

}  // namespace hq
