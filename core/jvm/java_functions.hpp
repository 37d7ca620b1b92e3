#pragma once

#include <string>
#include <string_view>

#include "core/functions/function.hpp"
#include "core/jvm/java_class.hpp"

// The functions of Java classes, as the engine's own kinds.
namespace hq {

/// The name under which the registry has the class's function: that of a built-in one if hq has a port of the
/// class, and else `class@version`. Throws a semantic error if the class cannot be loaded, or is no function.
std::string register_java_function(const JavaClass& source, const StatementContext& context);

/// What the class's `@Description` says, with `_FUNC_` for the function's name.
struct JavaDescription {
  std::string text;
  std::string extended;
};
JavaDescription describe_java_function(const JavaClass& source, const StatementContext& context);

BoundScalar bind_java_scalar(const JavaClass& source, const CallSite& site);

/// The built-in function that stands for a class of Hive's. Empty if there is none, or under `hq.java.force`.
std::string_view builtin_for_class(std::string_view class_name, const Settings& settings);

}  // namespace hq
