#include "actors/metastore/catalog_records.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include "actors/messages/location.hpp"
#include "actors/messages/partition_name.hpp"
#include "actors/messages/record.hpp"
#include "actors/messages/table_record.hpp"
#include "actors/metastore/lmdb_store.hpp"
#include "core/overloaded.hpp"

namespace hq {
namespace {

/// A key that is too long for LMDB ends in its hash instead. Names are short enough that only a partition's
/// can be cut; partitions that agree up to the cut are then listed in no certain order.
std::string fitted(std::string key) {
  constexpr size_t hash_digits = 32;
  if (key.size() < LmdbStore::max_key_size) {
    return key;
  }
  const XXH128_hash_t hash = XXH3_128bits(key.data(), key.size());
  key.resize(LmdbStore::max_key_size - hash_digits);
  return fmt::format("{}{:016x}{:016x}", key, hash.high64, hash.low64);
}

std::string database_key(std::string_view name) {
  return fitted(fmt::format("database/{}", name));
}

std::string table_key(std::string_view database, std::string_view name) {
  return fitted(fmt::format("table/{}/{}", database, escape_path_name(name)));
}

std::string partition_key(std::string_view database, std::string_view table, std::string_view name) {
  return fitted(fmt::format("partition/{}/{}/{}", database, escape_path_name(table), name));
}

std::string partition_key(const Table& table, std::span<const std::string> values) {
  return partition_key(table.database, table.name, partition_name(table.partition_keys, values));
}

std::string function_key(const UserFunction& function) {
  return fitted(fmt::format("function/{}/{}", function.database, function.name));
}

std::string encode_function(const UserFunction& function, std::string_view warehouse) {
  return RecordBuilder()
      .add_text("database", function.database)
      .add_text("name", function.name)
      .add_text("implementation", function.implementation)
      .add_text("plugin", relative_location(function.plugin, warehouse))
      .bytes();
}

}  // namespace

DatabasePtr CatalogRecords::database(std::string_view name) {
  const auto bytes = entries_.get(database_key(name));
  return bytes ? std::make_shared<const Database>(decode_database(*bytes, warehouse_)) : nullptr;
}

std::vector<std::string> CatalogRecords::database_names() {
  return keys_after(database_key(""));
}

TablePtr CatalogRecords::table(std::string_view database, std::string_view name) {
  const auto bytes = entries_.get(table_key(database, name));
  return bytes ? std::make_shared<const Table>(decode_table(*bytes, warehouse_)) : nullptr;
}

std::vector<std::string> CatalogRecords::table_names(std::string_view database) {
  std::vector<std::string> names = keys_after(table_key(database, ""));
  for (std::string& name : names) {
    name = unescape_path_name(name);
  }
  return names;
}

std::vector<TablePtr> CatalogRecords::tables(std::string_view database) {
  std::vector<TablePtr> tables;
  entries_.scan(table_key(database, ""), [&](std::string_view, std::string_view bytes) {
    tables.push_back(std::make_shared<const Table>(decode_table(bytes, warehouse_)));
  });
  return tables;
}

PartitionPtr CatalogRecords::partition(std::string_view database, std::string_view table,
                                       std::string_view name) {
  const auto bytes = entries_.get(partition_key(database, table, name));
  return bytes ? std::make_shared<const Partition>(decode_partition(*bytes, warehouse_)) : nullptr;
}

std::vector<PartitionPtr> CatalogRecords::partitions(std::string_view database, std::string_view table) {
  std::vector<PartitionPtr> partitions;
  entries_.scan(partition_key(database, table, ""), [&](std::string_view, std::string_view bytes) {
    partitions.push_back(std::make_shared<const Partition>(decode_partition(bytes, warehouse_)));
  });
  return partitions;
}

std::vector<UserFunction> CatalogRecords::functions() {
  std::vector<UserFunction> functions;
  entries_.scan("function/", [&](std::string_view, std::string_view bytes) {
    const Record record(bytes);
    functions.push_back({record.text("database"), record.text("name"), record.text("implementation"),
                         absolute_location(record.text("plugin"), warehouse_)});
  });
  return functions;
}

void CatalogRecords::apply(const CatalogChange& change) {
  std::visit(
      Overloaded{
          [&](const change::PutDatabase& put) {
            entries_.put(database_key(put.database->name), encode_database(*put.database, warehouse_));
          },
          [&](const change::DropDatabase& drop) { entries_.erase(database_key(drop.name)); },
          [&](const change::PutTable& put) {
            entries_.put(table_key(put.table->database, put.table->name),
                         encode_table(*put.table, warehouse_));
          },
          [&](const change::DropTable& drop) { drop_table(*drop.table); },
          [&](const change::PutPartition& put) {
            entries_.put(partition_key(*put.table, put.partition->values),
                         encode_partition(*put.partition, warehouse_));
          },
          [&](const change::DropPartition& drop) { entries_.erase(partition_key(*drop.table, drop.values)); },
          [&](const change::PutFunction& put) {
            entries_.put(function_key(put.function), encode_function(put.function, warehouse_));
          },
          [&](const change::DropFunction& drop) { entries_.erase(function_key(drop.function)); },
      },
      change);
}

std::vector<std::string> CatalogRecords::keys_after(const std::string& prefix) {
  std::vector<std::string> rests;
  entries_.scan(
      prefix, [&](std::string_view key, std::string_view) { rests.emplace_back(key.substr(prefix.size())); });
  return rests;
}

void CatalogRecords::drop_table(const Table& table) {
  const std::string prefix = partition_key(table.database, table.name, "");
  for (const std::string& rest : keys_after(prefix)) {
    entries_.erase(prefix + rest);
  }
  entries_.erase(table_key(table.database, table.name));
}

}  // namespace hq
