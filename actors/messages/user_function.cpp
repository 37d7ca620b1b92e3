#include "actors/messages/user_function.hpp"

#include <fmt/core.h>

#include "core/error.hpp"

namespace hq {

const hq_function& UserFunction::load() const {
  const hq_function* function = load_plugin(plugin).function(implementation);
  if (function == nullptr) {
    throw semantic_error(ErrorCode::invalid_function,
                         fmt::format("The function {} is '{}' of the plug-in {}, which no longer has it",
                                     full_name(), implementation, plugin));
  }
  return *function;
}

const UserFunction* find_user_function(std::span<const UserFunction> functions, std::string_view written,
                                       std::string_view database, bool is_builtin) {
  const UserFunction* of_database = nullptr;
  for (const UserFunction& function : functions) {
    if (function.full_name() == written) {
      return &function;
    }
    if (!is_builtin && function.name == written && function.database == database) {
      of_database = &function;
    }
  }
  return of_database;
}

}  // namespace hq
