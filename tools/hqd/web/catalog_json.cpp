#include "tools/hqd/web/catalog_json.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "hq/catalog.hpp"
#include "tools/hqd/web/refusal.hpp"

namespace hq::server::web {
namespace {

constexpr size_t most_partitions = 500;

TableDefinition existing_table(const Session& session, const std::string& database, const std::string& name) {
  std::optional<TableDefinition> table = CatalogClient(session).find_table(database, name);
  if (!table) {
    throw Refusal(Status::not_found, fmt::format("There is no table {}.{}.", database, name));
  }
  return std::move(*table);
}

Json all_columns(const TableDefinition& table) {
  Json all = Json::array();
  for (const auto* columns : {&table.storage.columns, &table.partition_keys}) {
    for (const ColumnDefinition& column : *columns) {
      all.push_back({{"name", column.name},
                     {"type", column.type.name()},
                     {"comment", column.comment},
                     {"partition_key", columns == &table.partition_keys}});
    }
  }
  return all;
}

/// The catalog's names of databases and tables have only letters, digits and underscores.
std::string definition_text(const Session& session, const TableDefinition& table) {
  std::string text;
  const Statement statement =
      session.submit(fmt::format("SHOW CREATE TABLE `{}`.`{}`", table.database, table.name));
  while (const std::optional<RowBatch> lines = statement.next()) {
    for (size_t line = 0; line < lines->rows(); ++line) {
      text += lines->at(line, 0).text() + "\n";
    }
  }
  return text;
}

}  // namespace

Json columns_json(const Session& session, const std::string& database, const std::string& table) {
  return all_columns(existing_table(session, database, table));
}

Json table_json(const Session& session, const std::string& database, const std::string& table) {
  constexpr std::array kinds = {"managed table", "external table", "view", "materialized view"};
  const TableDefinition found = existing_table(session, database, table);
  Json details = {{"kind", kinds.at(static_cast<size_t>(found.kind))},
                  {"owner", found.owner},
                  {"created", found.created * 1000},
                  {"columns", all_columns(found)},
                  {"definition", definition_text(session, found)}};
  if (!found.partition_keys.empty()) {
    const std::vector<PartitionDefinition> partitions = CatalogClient(session).partitions(database, table);
    details["partition_count"] = partitions.size();
    details["partitions"] = Json::array();
    for (size_t place = 0; place < std::min(partitions.size(), most_partitions); ++place) {
      details["partitions"].push_back(partitions[place].name);
    }
  }
  return details;
}

}  // namespace hq::server::web
