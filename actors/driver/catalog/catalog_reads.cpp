#include "actors/driver/catalog/definitions.hpp"
#include "actors/driver/internals.hpp"
#include "actors/driver/session_link.hpp"
#include "actors/messages/access.hpp"
#include "actors/messages/serde_columns.hpp"
#include "core/ascii.hpp"
#include "serde/remote/stores.hpp"

namespace hq {
namespace {

TablePtr readable_table(Catalog& catalog, std::string_view database, std::string_view name) {
  TablePtr table = catalog.find_table(to_lower(database), to_lower(name));
  if (table) {
    Access(catalog).require({"SELECT"}, *table);
  }
  return table;
}

/// Throws if there is none.
TablePtr partitioned_table(Catalog& catalog, std::string_view database, std::string_view name) {
  const TablePtr table = readable_table(catalog, database, name);
  return table ? table : catalog.table(to_lower(database), to_lower(name));
}

}  // namespace

std::vector<std::string> CatalogClient::database_names() const {
  return Internals::link(session_).catalog().database_names();
}

std::optional<DatabaseDefinition> CatalogClient::find_database(std::string_view name) const {
  const DatabasePtr database = Internals::link(session_).catalog().find_database(to_lower(name));
  return database ? std::optional(definition_of(*database)) : std::nullopt;
}

std::vector<std::string> CatalogClient::table_names(std::string_view database) const {
  return Internals::link(session_).catalog().table_names(to_lower(database));
}

std::optional<TableDefinition> CatalogClient::find_table(std::string_view database,
                                                         std::string_view name) const {
  Catalog catalog = Internals::link(session_).catalog();
  const TablePtr table = readable_table(catalog, database, name);
  if (!table) {
    return std::nullopt;
  }
  try {
    const StoreScope scope(&catalog.context());
    return definition_of(*with_serde_columns(table));
  } catch (const Error&) {
    // A table whose schema file is lost must still be found, to be mended or dropped.
    return definition_of(*table);
  }
}

std::vector<PartitionDefinition> CatalogClient::partitions(std::string_view database,
                                                           std::string_view table) const {
  Catalog catalog = Internals::link(session_).catalog();
  const TablePtr found = partitioned_table(catalog, database, table);
  std::vector<PartitionDefinition> definitions;
  for (const PartitionPtr& partition : catalog.partitions(*found)) {
    definitions.push_back(definition_of(*partition, *found));
  }
  return definitions;
}

std::optional<PartitionDefinition> CatalogClient::find_partition(
    std::string_view database, std::string_view table, const std::vector<std::string>& values) const {
  Catalog catalog = Internals::link(session_).catalog();
  const TablePtr found = partitioned_table(catalog, database, table);
  const bool fits = !values.empty() && values.size() == found->partition_keys.size();
  const PartitionPtr partition = fits ? catalog.find_partition(*found, values) : nullptr;
  return partition ? std::optional(definition_of(*partition, *found)) : std::nullopt;
}

}  // namespace hq
