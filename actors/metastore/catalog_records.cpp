#include "actors/metastore/catalog_records.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>

#include "actors/messages/location.hpp"
#include "actors/messages/partition_name.hpp"
#include "actors/messages/record.hpp"
#include "actors/messages/table_record.hpp"
#include "actors/metastore/lmdb_store.hpp"
#include "core/overloaded.hpp"

namespace hq {
namespace {

constexpr size_t hash_digits = 32;
/// So many bytes of every key are as they were written.
constexpr size_t kept_bytes = LmdbStore::max_key_size - hash_digits;

/// A key that is too long for LMDB ends in its hash instead. Names are short enough that only a partition's
/// can be cut; partitions that agree up to the cut are then listed in no certain order.
std::string fitted(std::string key) {
  if (key.size() < LmdbStore::max_key_size) {
    return key;
  }
  const XXH128_hash_t hash = XXH3_128bits(key.data(), key.size());
  key.resize(kept_bytes);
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

std::string role_key(std::string_view name) {
  return fitted(fmt::format("role/{}", name));
}

constexpr const char* commit_count_key = "commits";
constexpr const char* mark_prefix = "changed/";

std::string mark_key(const Table& table) {
  return fitted(fmt::format("{}{}/{}/", mark_prefix, table.database, escape_path_name(table.name)));
}

bool is_lasting(std::string_view key) {
  return key != "format" && key != "intent" && key != commit_count_key && !key.starts_with(mark_prefix) &&
         !key.starts_with("trash/");
}

/// `convert` makes a path relative or absolute. The URI of a jar that is not local stays as it is.
UserFunction with_paths(UserFunction function, std::string (*convert)(std::string_view, std::string_view),
                        std::string_view warehouse) {
  const auto change = [&](std::string& path) {
    if (!path.empty() && path.find("://") == std::string::npos) {
      path = convert(path, warehouse);
    }
  };
  change(function.plugin);
  std::ranges::for_each(function.jars, change);
  std::ranges::for_each(function.files, change);
  return function;
}

std::string encode_function(const UserFunction& given, std::string_view warehouse) {
  const UserFunction function = with_paths(given, relative_location, warehouse);
  return RecordBuilder()
      .add_text("database", function.database)
      .add_text("name", function.name)
      .add_text("implementation", function.implementation)
      .add_text("plugin", function.plugin)
      .add_each("jar", function.jars)
      .add_each("file", function.files)
      .bytes();
}

/// The same names, in ascending ranges that do not overlap.
std::vector<NameRange> disjoint(std::vector<NameRange> ranges) {
  std::ranges::sort(ranges, {}, &NameRange::from);
  std::vector<NameRange> merged;
  for (NameRange& range : ranges) {
    if (merged.empty() || merged.back().to < range.from) {
      merged.push_back(std::move(range));
    } else if (merged.back().to < range.to) {
      merged.back().to = std::move(range.to);
    }
  }
  return merged;
}

std::string_view leading_folders(std::string_view name, size_t depth) {
  size_t end = 0;
  for (size_t i = 0; i < depth && end != std::string_view::npos; ++i) {
    end = name.find('/', end + 1);
  }
  return name.substr(0, end);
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
    functions.push_back(
        with_paths({record.text("database"), record.text("name"), record.text("implementation"),
                    record.text("plugin"), record.texts("jar"), record.texts("file")},
                   absolute_location, warehouse_));
  });
  return functions;
}

std::vector<Role> CatalogRecords::roles() {
  std::vector<Role> roles;
  entries_.scan(role_key(""),
                [&](std::string_view, std::string_view bytes) { roles.push_back(decode_role(bytes)); });
  return roles;
}

std::vector<PartitionPtr> CatalogRecords::partitions(const request::PartitionsWithin& wanted) {
  std::vector<PartitionPtr> partitions;
  for (const NameRange& range : disjoint(wanted.ranges)) {
    walk_partitions(*wanted.table, range, [&](std::string_view, std::string_view bytes) {
      partitions.push_back(std::make_shared<const Partition>(decode_partition(bytes, warehouse_)));
      return true;
    });
  }
  return partitions;
}

std::vector<std::string> CatalogRecords::partition_folders(const request::PartitionFolders& wanted) {
  const Table& table = *wanted.table;
  const size_t prefix_size = partition_key(table.database, table.name, "").size();
  std::vector<std::string> folders;
  for (NameRange& range : disjoint(wanted.ranges)) {
    for (bool jump = true; jump;) {
      jump = false;
      walk_partitions(table, range, [&](std::string_view name, std::string_view) {
        const std::string_view folder = leading_folders(name, wanted.depth);
        folders.emplace_back(folder);
        jump = folder.size() < name.size() && prefix_size + folder.size() < kept_bytes;
        return !jump;
      });
      if (jump) {
        range.from = folders.back() + static_cast<char>('/' + 1);
      }
    }
  }
  std::ranges::sort(folders);
  folders.erase(std::unique(folders.begin(), folders.end()), folders.end());
  return folders;
}

/// `visit` gets each partition's name and record.
void CatalogRecords::walk_partitions(const Table& table, const NameRange& range,
                                     const KeyValues::Walker& visit) {
  const std::string prefix = partition_key(table.database, table.name, "");
  const std::string last = (prefix + range.to).substr(0, kept_bytes);
  entries_.walk((prefix + range.from).substr(0, kept_bytes),
                [&](std::string_view key, std::string_view bytes) {
                  if (key.substr(0, kept_bytes) > last || !key.starts_with(prefix)) {
                    return false;
                  }
                  std::string_view name = key.substr(prefix.size());
                  std::string uncut;
                  if (key.size() == LmdbStore::max_key_size) {
                    uncut = partition_name(table.partition_keys, decode_partition(bytes, warehouse_).values);
                    name = uncut;
                  }
                  return name < range.from || name >= range.to || visit(name, bytes);
                });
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
            mark_table(*put.table);
          },
          [&](const change::DropTable& drop) { drop_table(*drop.table); },
          [&](const change::PutPartition& put) {
            entries_.put(partition_key(*put.table, put.partition->values),
                         encode_partition(*put.partition, warehouse_));
            mark_table(*put.table);
          },
          [&](const change::DropPartition& drop) {
            entries_.erase(partition_key(*drop.table, drop.values));
            mark_table(*drop.table);
          },
          [&](const change::Restore& backup) { restore(backup.entries); },
          [&](const change::PutFunction& put) {
            entries_.put(function_key(put.function), encode_function(put.function, warehouse_));
          },
          [&](const change::DropFunction& drop) { entries_.erase(function_key(drop.function)); },
          [&](const change::PutRole& put) { entries_.put(role_key(put.role.name), encode_role(put.role)); },
          [&](const change::DropRole& drop) { entries_.erase(role_key(drop.name)); },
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
  entries_.erase(mark_key(table));
  last_mark_.clear();
}

void CatalogRecords::mark_table(const Table& table) {
  if (std::string key = mark_key(table); key != last_mark_) {
    entries_.put(key, RecordBuilder().add_number("count", commit_count()).bytes());
    last_mark_ = std::move(key);
  }
}

int64_t CatalogRecords::commit_count() {
  return Record(entries_.get(commit_count_key).value_or("")).number("count");
}

void CatalogRecords::count_commit() {
  entries_.put(commit_count_key, RecordBuilder().add_number("count", commit_count() + 1).bytes());
}

bool CatalogRecords::has_changed(const TableLock& lock, int64_t count) {
  if (lock.is_private() || commit_count() == count) {
    return false;
  }
  // A dropped table has no mark, and neither has a database.
  const auto mark = entries_.get(fitted(fmt::format("{}{}", mark_prefix, lock.table_path())));
  return !mark || Record(*mark).number("count") > count;
}

CatalogEntries CatalogRecords::lasting_entries() {
  CatalogEntries lasting;
  // LMDB takes no empty key to start from.
  entries_.walk("\x01", [&](std::string_view key, std::string_view bytes) {
    if (is_lasting(key)) {
      lasting.emplace_back(key, bytes);
    }
    return true;
  });
  return lasting;
}

void CatalogRecords::restore(const CatalogEntries& entries) {
  for (const auto& [key, bytes] : lasting_entries()) {
    entries_.erase(key);
  }
  for (const std::string& rest : keys_after(mark_prefix)) {
    entries_.erase(mark_prefix + rest);
  }
  for (const auto& [key, bytes] : entries) {
    if (is_lasting(key)) {
      entries_.put(key, bytes);
    }
  }
}

}  // namespace hq
