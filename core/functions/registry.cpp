#include "core/functions/registry.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/functions/java/methods.hpp"
#include "core/plugins/plugin_functions.hpp"

namespace hq {
namespace {

const FunctionInfo& info_of(const FunctionRegistry::Entry& entry) {
  return std::visit([](const auto& function) -> const FunctionInfo& { return function.info; }, entry);
}

FunctionRegistry make_builtin_functions() {
  FunctionRegistry registry;
  add_aggregate_functions(registry);

  add_collection_functions(registry);

  add_datetime_functions(registry);

  add_java_functions(registry);

  add_math_functions(registry);

  add_operators(registry);

  add_string_functions(registry);

  add_table_functions(registry);

  add_window_functions(registry);

  return registry;
}

}  // namespace

void FunctionRegistry::add(Entry function) {
  const Entry& entry = entries_.emplace_back(std::move(function));
  for (const std::string& name : info_of(entry).names) {
    if (!by_name_.emplace(name, &entry).second) {
      throw internal_error("two functions are named " + name);
    }
  }
}

template <class Kind>
const Kind* FunctionRegistry::find(std::string_view name) const {
  const auto found = by_name_.find(std::string(name));
  return std::get_if<Kind>(found == by_name_.end() ? find_plugin_function(name) : found->second);
}

const ScalarFunction* FunctionRegistry::scalar(std::string_view name) const {
  return find<ScalarFunction>(name);
}

const AggregateFunction* FunctionRegistry::aggregate(std::string_view name) const {
  return find<AggregateFunction>(name);
}

const TableFunction* FunctionRegistry::table(std::string_view name) const {
  return find<TableFunction>(name);
}

const WindowFunction* FunctionRegistry::window(std::string_view name) const {
  return find<WindowFunction>(name);
}

const FunctionInfo* FunctionRegistry::info(std::string_view name) const {
  const auto found = by_name_.find(std::string(name));
  const Entry* entry = found == by_name_.end() ? find_plugin_function(name) : found->second;
  return entry == nullptr ? nullptr : &info_of(*entry);
}

std::vector<std::string> FunctionRegistry::names() const {
  std::vector<std::string> names;
  for (const auto& [name, entry] : by_name_) {
    if (!name.starts_with('$')) {
      names.push_back(name);
    }
  }
  std::ranges::sort(names);
  return names;
}

const FunctionRegistry& builtin_functions() {
  static const FunctionRegistry registry = make_builtin_functions();
  return registry;
}

}  // namespace hq
