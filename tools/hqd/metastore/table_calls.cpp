#include <algorithm>

#include "core/ascii.hpp"
#include "tools/hqd/metastore/constraints.hpp"
#include "tools/hqd/metastore/conversions.hpp"
#include "tools/hqd/metastore/served_catalog.hpp"

namespace hq::hms {
namespace {

/// Leaves out those that are missing.
std::vector<Table> tables_named(const ServedCatalog& served, Text database, Texts names) {
  std::vector<Table> tables;
  for (Text name : names) {
    if (const auto table = served.catalog.find_table(without_catalog(database), name)) {
      tables.push_back(to_wire(*table));
    }
  }
  return tables;
}

std::vector<std::string> names_of_tables(const ServedCatalog& served, Text database, Text pattern) {
  return matching_names(served.catalog.table_names(without_catalog(database)), pattern);
}

std::vector<TableSummary> summaries(const ServedCatalog& served, Text databases, Text pattern, Texts kinds) {
  std::vector<TableSummary> found;
  for (Text database : matching_names(served.catalog.database_names(), without_catalog(databases))) {
    for (const Table& table : tables_named(served, database, names_of_tables(served, database, pattern))) {
      if (!kinds.empty() && std::ranges::count(kinds, table.kind) == 0) {
        continue;
      }
      TableSummary& summary = found.emplace_back();
      summary.database = database;
      summary.name = table.name;
      summary.kind = table.kind;
      if (const auto comment = table.properties.find("comment"); comment != table.properties.end()) {
        summary.__set_comment(comment->second);
      }
    }
  }
  return found;
}

void add_table_listings(Dispatcher& calls, const ServedCatalog& served) {
  using enum Fault;
  calls.add({"get_all_tables", "get_tables"}, {general},
            [&](Text database, Text pattern) { return names_of_tables(served, database, pattern); });
  calls.add({"get_tables_by_type"}, {general}, [&](Text database, Text pattern, Text kind) {
    std::vector<std::string> names;
    for (const TableSummary& table : summaries(served, database, pattern, {kind})) {
      names.push_back(table.name);
    }
    return names;
  });
  calls.add({"get_table_meta"}, {general}, [&](Text databases, Text pattern, Texts kinds) {
    return summaries(served, databases, pattern, kinds);
  });
}

void add_table_reads(Dispatcher& calls, const ServedCatalog& served) {
  using enum Fault;
  calls.add({"get_table"}, {general, missing},
            [&](Text database, Text name) { return to_wire(served.table(database, name)); });
  calls.add({"get_table_req"}, {general, missing}, [&](const TableRequest& request) {
    TableReply reply;
    reply.table = to_wire(served.table(request.database, request.table));
    return reply;
  });
  calls.add({"get_table_objects_by_name"}, {},
            [&](Text database, Texts names) { return tables_named(served, database, names); });
  calls.add({"get_table_objects_by_name_req"}, {general, invalid, missing},
            [&](const TablesRequest& request) {
              TablesReply reply;
              reply.tables = tables_named(served, served.database(request.database).name, request.tables);
              return reply;
            });
  calls.add({"get_fields", "get_fields_with_environment_context"}, {general, missing},
            [&](Text database, Text name) { return to_wire(served.table(database, name).storage.columns); });
  calls.add({"get_schema", "get_schema_with_environment_context"}, {general, missing},
            [&](Text database, Text name) {
              const TableDefinition table = served.table(database, name);
              std::vector<ColumnDefinition> columns = table.storage.columns;
              columns.insert(columns.end(), table.partition_keys.begin(), table.partition_keys.end());
              return to_wire(columns);
            });
}

TableDefinition definition_from_client(const Table& table, const TableDefinition& before) {
  TableDefinition after = from_wire(table);
  refuse_new_code(before.properties, after.properties);
  refuse_new_code(before.storage.serde_properties, after.storage.serde_properties);
  // Before Hive 3 a client knows only users as owners.
  if (!table.__isset.owner_kind && after.owner == before.owner) {
    after.owner_is_role = before.owner_is_role;
  }
  return after;
}

void add_table_changes(Dispatcher& calls, const ServedCatalog& served) {
  using enum Fault;
  calls.add({"create_table", "create_table_with_environment_context"}, {exists, invalid, general, missing},
            [&](const Table& table) {
              served.catalog.create_table(definition_from_client(table, {}));
              served.log_change("create table", table.database, table.name);
            });
  const auto alter = [&](Text database, Text name, const Table& table, const bool& cascade) {
    const TableDefinition before = served.table(database, name);
    served.catalog.alter_table(before.database, name, definition_from_client(table, before), cascade);
    served.log_change("alter table", database, name);
  };
  calls.add({"alter_table", "alter_table_with_cascade"}, {invalid, general}, alter);
  calls.add({"alter_table_with_environment_context"}, {invalid, general},
            [alter](Text database, Text name, const Table& table, const Hints& hints) {
              const auto cascade = hints.values.find("CASCADE");
              alter(database, name, table,
                    cascade != hints.values.end() && equals_ignoring_case(cascade->second, "true"));
            });
  calls.add({"drop_table", "drop_table_with_environment_context"}, {missing, general},
            [&](Text database, Text name, const bool& delete_files, const Hints& hints) {
              served.catalog.drop_table(without_catalog(database), name, dropped_files(delete_files, hints));
              served.log_change("drop table", database, name);
            });
}

}  // namespace

void add_table_calls(Dispatcher& calls, const ServedCatalog& served) {
  add_table_listings(calls, served);
  add_table_reads(calls, served);
  add_table_changes(calls, served);
  add_constraint_calls(calls, [&](Text database, Text name) { return served.table(database, name); });
}

}  // namespace hq::hms
