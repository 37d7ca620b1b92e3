#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <variant>
#include <vector>

#include "core/functions/function.hpp"

namespace hq {

/// Functions by lower-case name.
class FunctionRegistry {
 public:
  using Entry = std::variant<ScalarFunction, AggregateFunction, TableFunction, WindowFunction>;

  void add(Entry function);

  /// Each returns null unless `name` is a function of its kind.
  const ScalarFunction* scalar(std::string_view name) const;
  const AggregateFunction* aggregate(std::string_view name) const;
  const TableFunction* table(std::string_view name) const;
  const WindowFunction* window(std::string_view name) const;
  const FunctionInfo* info(std::string_view name) const;

  /// Sorted, without hq's own.
  std::vector<std::string> names() const;

 private:
  template <class Kind>
  const Kind* find(std::string_view name) const;

  std::deque<Entry> entries_;
  std::unordered_map<std::string, const Entry*> by_name_;
};

/// Made on first use.
const FunctionRegistry& builtin_functions();

// One a folder.
void add_operators(FunctionRegistry& registry);
void add_math_functions(FunctionRegistry& registry);
void add_datetime_functions(FunctionRegistry& registry);
void add_string_functions(FunctionRegistry& registry);
void add_collection_functions(FunctionRegistry& registry);
void add_aggregate_functions(FunctionRegistry& registry);
void add_table_functions(FunctionRegistry& registry);
void add_window_functions(FunctionRegistry& registry);

}  // namespace hq
