#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "actors/messages/location.hpp"
#include "actors/tasks/ddl/operations.hpp"
#include "actors/tasks/move/transaction.hpp"

namespace hq {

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
