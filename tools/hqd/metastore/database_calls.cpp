#include "tools/hqd/metastore/conversions.hpp"
#include "tools/hqd/metastore/error_numbers.hpp"
#include "tools/hqd/metastore/served_catalog.hpp"

namespace hq::hms {
namespace {

/// hq's functions are plug-ins, or have jars on hqd's host, so other engines see none.
void add_function_calls(Dispatcher& calls) {
  using enum Fault;
  const auto no_function = [](Text database, Text name) {
    throw Error(ErrorKind::semantic, missing_function,
                "Function " + database + "." + name + " does not exist");
  };
  calls.add({"get_all_functions"}, {general}, [] { return FunctionsReply(); });
  calls.add({"get_functions"}, {general}, [] { return std::vector<std::string>(); });
  calls.add({"get_function"}, {general, missing}, no_function);
  calls.add({"drop_function"}, {missing, general}, no_function);
  calls.add({"create_function"}, {exists, invalid, general, missing}, [] {
    throw Error(ErrorKind::semantic, "Creating a function through the metastore's port is not supported");
  });
}

/// What clients say as they connect.
void add_greetings(Dispatcher& calls) {
  calls.add({"set_ugi"}, {Fault::general}, [](Text user, Texts groups) {
    std::vector<std::string> names = groups;
    names.push_back(user);
    return names;
  });
  calls.add({"get_config_value"}, {}, [](Text /*name*/, Text fallback) { return fallback; });
  calls.add({"flushCache"}, {}, [] {});
}

}  // namespace

void add_database_calls(Dispatcher& calls, const ServedCatalog& served) {
  using enum Fault;
  calls.add({"get_all_databases", "get_databases"}, {general}, [&](Text pattern) {
    return matching_names(served.catalog.database_names(), without_catalog(pattern));
  });
  calls.add({"get_database"}, {missing, general}, [&](Text name) { return to_wire(served.database(name)); });
  calls.add({"create_database"}, {exists, invalid, general}, [&](const Database& database) {
    served.catalog.create_database(from_wire(database));
    served.log_change("create database", database.name);
  });
  calls.add({"alter_database"}, {general, missing}, [&](Text name, const Database& database) {
    DatabaseDefinition altered = from_wire(database);
    altered.name = without_catalog(name);
    served.catalog.alter_database(altered);
    served.log_change("alter database", name);
  });
  calls.add({"drop_database"}, {missing, invalid, general},
            [&](Text name, const bool& delete_files, const bool& cascade) {
              served.catalog.drop_database(without_catalog(name), cascade, dropped_files(delete_files, {}));
              served.log_change("drop database", name);
            });
  add_function_calls(calls);
  add_greetings(calls);
}

}  // namespace hq::hms
