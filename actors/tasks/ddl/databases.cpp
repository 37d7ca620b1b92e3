#include <fmt/core.h>

#include <algorithm>

#include "actors/messages/data_folder.hpp"
#include "actors/messages/ddl_errors.hpp"
#include "actors/messages/location.hpp"
#include "actors/messages/table_record.hpp"
#include "actors/tasks/ddl/operations.hpp"
#include "actors/tasks/move/transaction.hpp"
#include "serde/file_system.hpp"

namespace hq {
namespace {

/// Piece by piece, so that a table which asks to be purged is. What no table owns goes to the trash.
void remove_database_folder(const std::string& folder, Transaction& transaction) {
  for (const FileStatus& child : file_system_for(folder).list(folder)) {
    transaction.remove(child.path, Disposal::trash);
  }
  transaction.vacate(folder);
}

}  // namespace

void execute(const ddl::CreateDatabase& create, DdlRun& run) {
  Transaction transaction(run.catalog);
  if (run.catalog.find_database(create.database->name)) {
    if (create.if_not_exists) {
      return;
    }
    throw semantic_error(ddl_error::database_exists,
                         fmt::format("Database {} already exists", create.database->name));
  }
  transaction.make_folder(create.database->location);
  transaction.change(change::PutDatabase{create.database});
  transaction.commit();
}

void execute(const ddl::AlterDatabase& alter, DdlRun& run) {
  Transaction transaction(run.catalog);
  if (encode_database(*run.catalog.database(alter.before->name), "") != encode_database(*alter.before, "")) {
    throw execution_error(
        fmt::format("Another session altered {} while this statement ran", alter.before->name));
  }
  transaction.change(change::PutDatabase{alter.after});
  transaction.commit();
}

void execute(const ddl::DropDatabase& drop, DdlRun& run) {
  Transaction transaction(run.catalog);
  const DatabasePtr database = run.catalog.database(drop.name);
  const std::vector<TablePtr> tables = run.catalog.ask({request::Tables{drop.name}})->tables;
  if (!tables.empty() && !drop.cascade) {
    throw execution_error(fmt::format("Database {} is not empty: it holds {}. CASCADE drops its tables too",
                                      drop.name, tables.front()->name));
  }
  drop_functions_of(drop, transaction, run.catalog);
  drop_tables(tables, transaction, run.catalog);
  // Hive would remove the files of external tables in the folder, and of anything in a LOCATION.
  const bool holds_foreign_files = std::ranges::any_of(tables, [&](const TablePtr& table) {
    return !owns_files(*table) && is_within(table->storage.location, database->location);
  });
  if (!holds_foreign_files && database->location == child_path(data_folder(run.context), drop.name + ".db")) {
    remove_database_folder(database->location, transaction);
  } else {
    transaction.vacate(database->location);
  }
  transaction.change(change::DropDatabase{drop.name});
  transaction.commit();
}

void execute(const ddl::UseDatabase& use, DdlRun& run) {
  run.database = use.name;
}

}  // namespace hq
