#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "actors/messages/location.hpp"
#include "actors/tasks/ddl/operations.hpp"
#include "actors/tasks/move/transaction.hpp"
#include "core/ascii.hpp"
#include "core/functions/registry.hpp"
#include "core/jvm/java_functions.hpp"

namespace hq {
namespace {

void add_java_text(std::string text, const UserFunction& function, DdlRun& run) {
  constexpr std::string_view placeholder = "_FUNC_";
  for (size_t at = 0; (at = text.find(placeholder, at)) != std::string::npos;) {
    text.replace(at, placeholder.size(), function.full_name());
  }
  for (const std::string_view line : text.empty() ? std::vector<std::string_view>() : split(text, '\n')) {
    run.rows.push_back({std::string(line)});
  }
}

void describe_java_class(const UserFunction& function, bool extended, DdlRun& run) {
  JavaDescription description;
  const std::string_view builtin = builtin_for_class(function.implementation, run.context.settings);
  if (const FunctionInfo* info = builtin_functions().info(builtin)) {
    description.text = fmt::format("{} - {}", info->usage, info->description);
  } else {
    description =
        describe_java_function({function.implementation, function.jars, function.files}, run.context);
  }
  add_java_text(
      description.text.empty() ? "There is no documentation for function '_FUNC_'" : description.text,
      function, run);
  if (!extended) {
    return;
  }
  add_java_text(description.extended, function, run);
  run.rows.push_back({"Function class:" + function.implementation});
  run.rows.push_back({function.database.empty() ? "Function type:TEMPORARY" : "Function type:PERSISTENT"});
  for (const auto* paths : {&function.jars, &function.files}) {
    for (const std::string& path : *paths) {
      run.rows.push_back({"Resource:" + (path.starts_with('/') ? location_uri(path) : path)});
    }
  }
}

}  // namespace

std::vector<UserFunction> user_functions(Catalog& catalog) {
  return catalog.ask({request::Functions{}})->functions;
}

void execute(const ddl::CreateFunction& create, DdlRun& run) {
  Transaction transaction(run.catalog);
  const UserFunction& function = create.function;
  // As in Hive, a temporary function may be replaced.
  if (!function.database.empty()) {
    run.catalog.database(function.database);
    if (std::ranges::count(user_functions(run.catalog), function.full_name(), &UserFunction::full_name) > 0) {
      throw semantic_error(fmt::format("Function {} already exists", function.full_name()));
    }
  }
  transaction.change(change::PutFunction{function});
  transaction.commit();
}

void execute(const ddl::DropFunction& drop, DdlRun& run) {
  Transaction transaction(run.catalog);
  transaction.change(change::DropFunction{drop.function});
  transaction.commit();
}

void drop_functions_of(const ddl::DropDatabase& drop, Transaction& transaction, Catalog& catalog) {
  for (const UserFunction& function : user_functions(catalog)) {
    if (function.database != drop.name) {
      continue;
    }
    if (!drop.cascade) {
      throw execution_error(
          fmt::format("Database {} is not empty: it holds the function {}. CASCADE drops that too", drop.name,
                      function.name));
    }
    transaction.change(change::DropFunction{function});
  }
}

void describe_user_function(const UserFunction& function, bool extended, DdlRun& run) {
  if (function.plugin.empty()) {
    return describe_java_class(function, extended, run);
  }
  constexpr std::array<std::string_view, 3> kinds = {"scalar", "aggregate", "table"};
  const hq_function& loaded = function.load();
  run.rows.push_back(
      {fmt::format("{}({}) - {}", function.full_name(), loaded.parameters,
                   loaded.description != nullptr ? loaded.description : "It has no description.")});
  if (extended) {
    run.rows.push_back({"Function class:" + function.implementation});
    run.rows.push_back({fmt::format("Function kind:{}", kinds.at(loaded.kind))});
    run.rows.push_back({function.database.empty() ? "Function type:TEMPORARY" : "Function type:PERSISTENT"});
    run.rows.push_back({"Resource:" + location_uri(function.plugin)});
  }
}

}  // namespace hq
