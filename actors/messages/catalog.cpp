#include "actors/messages/catalog.hpp"

#include <fmt/core.h>

#include <utility>

#include "actors/messages/catalog_requests.hpp"
#include "actors/messages/partition_name.hpp"
#include "actors/messages/serde_columns.hpp"
#include "core/spelling.hpp"

namespace hq {
namespace {

/// Spark records a table of a format that Hive lacks with a made-up column, SerDe and location.
void refuse_spark_placeholder(const Table& table, Position position) {
  const auto provider = table.properties.find("spark.sql.sources.provider");
  const std::vector<TableColumn>& columns = table.storage.columns;
  if (provider != table.properties.end() &&
      table.storage.format.input_format.ends_with(".SequenceFileInputFormat") &&
      (columns.empty() || (columns.size() == 1 && columns.front().name == "col"))) {
    throw unsupported(fmt::format("{}, which Spark created USING {} in a form of its own,",
                                  table.qualified_name(), provider->second),
                      position);
  }
}

}  // namespace

Catalog::Catalog(Channel channel, ContextPtr context)
    : channel_(std::move(channel)), context_(std::move(context)) {}

DatabasePtr Catalog::find_database(std::string_view name) {
  return ask({request::FindDatabase{database_or_current(name)}})->database;
}

DatabasePtr Catalog::database(std::string_view name, Position position) {
  if (DatabasePtr found = find_database(name)) {
    return found;
  }
  const std::string wanted = database_or_current(name);
  throw semantic_error(
      ErrorCode::database_not_found,
      fmt::format("Database does not exist: {}.{}", wanted, did_you_mean(wanted, database_names())),
      position);
}

std::vector<std::string> Catalog::database_names() {
  return ask({request::DatabaseNames{}})->names;
}

TablePtr Catalog::find_table(std::string_view database, std::string_view name) {
  const auto reply = ask({request::FindTable{database_or_current(database), std::string(name)}});
  return reply->tables.empty() ? nullptr : reply->tables.front();
}

TablePtr Catalog::table(std::string_view database, std::string_view name, Position position) {
  if (TablePtr found = find_table(database, name)) {
    refuse_spark_placeholder(*found, position);
    return with_serde_columns(std::move(found));
  }
  const std::string wanted = database.empty() ? std::string(name) : fmt::format("{}.{}", database, name);
  const std::string hint = find_database(database)
                               ? did_you_mean(name, table_names(database))
                               : fmt::format(" There is no database '{}'.{}", database_or_current(database),
                                             did_you_mean(database, database_names()));
  throw semantic_error(ErrorCode::invalid_table, fmt::format("Table not found '{}'.{}", wanted, hint),
                       position);
}

std::vector<std::string> Catalog::table_names(std::string_view database) {
  return ask({request::TableNames{database_or_current(database)}})->names;
}

std::vector<PartitionPtr> Catalog::partitions(const Table& table) {
  return ask({request::Partitions{table.database, table.name, table.temporary}})->partitions;
}

PartitionPtr Catalog::find_partition(const Table& table, std::span<const std::string> values) {
  const auto reply = ask({request::Partitions{table.database, table.name, table.temporary,
                                              partition_name(table.partition_keys, values)}});
  return reply->partitions.empty() ? nullptr : reply->partitions.front();
}

std::vector<MacroPtr> Catalog::macros() {
  return ask({request::Macros{}})->macros;
}

void Catalog::end_session() {
  ask({request::EndSession{}});
}

std::shared_ptr<const CatalogReply> Catalog::ask(CatalogRequest request) {
  request.session_id = context_->session_id;
  request.statement_id = context_->statement_id;
  request.context = context_;
  return channel_(std::make_shared<const CatalogRequest>(std::move(request)));
}

std::string Catalog::database_or_current(std::string_view database) const {
  return database.empty() ? context_->database : std::string(database);
}

}  // namespace hq
