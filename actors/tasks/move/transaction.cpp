#include "actors/tasks/move/transaction.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "actors/messages/data_folder.hpp"
#include "actors/messages/location.hpp"
#include "actors/messages/serde_columns.hpp"
#include "actors/messages/table_parts.hpp"
#include "actors/messages/table_properties.hpp"
#include "core/functions/regex.hpp"
#include "core/passing_failure.hpp"
#include "serde/acid/acid_folders.hpp"
#include "serde/file_system.hpp"
#include "serde/remote/stores.hpp"

namespace hq {
namespace {

bool same_layout(const Table& a, const Table& b) {
  return a.kind == b.kind && a.storage.location == b.storage.location &&
         a.storage.format == b.storage.format &&
         (has_serde_columns(a) || same_columns(a.storage.columns, b.storage.columns)) &&
         same_columns(a.partition_keys, b.partition_keys) &&
         a.storage.bucketing.count == b.storage.bucketing.count &&
         a.storage.bucketing.columns == b.storage.bucketing.columns;
}

/// `part_copy_2.txt.gz`: the extensions stay last, since they name the codec.
std::string copy_name(std::string_view name, size_t number) {
  const size_t dot = std::min(name.find('.'), name.size());
  return fmt::format("{}_copy_{}{}", name.substr(0, dot), number, name.substr(dot));
}

/// Keeps the name of a file that is rewritten again and again from growing.
std::string without_copy_number(std::string_view name) {
  const size_t dot = std::min(name.find('.'), name.size());
  return fmt::format("{}{}", name.substr(0, std::min(name.rfind("_copy_", dot), dot)), name.substr(dot));
}

void check_whitelist(const Table& table, const std::vector<std::string>& values, Catalog& catalog) {
  constexpr const char* setting = "hive.metastore.partition.name.whitelist.pattern";
  const std::string pattern = catalog.context().settings.text(setting);
  if (pattern.empty() || catalog.find_partition(table, values)) {
    return;
  }
  Regex allowed(pattern, {.whole = true});
  for (const std::string& value : values) {
    if (!allowed.find(value)) {
      throw execution_error(fmt::format("The partition value '{}' does not match {}", value, setting));
    }
  }
}

/// A store has several schemes, and a cluster of HDFS several addresses too, so all clusters count as one.
std::string in_one_spelling(std::string_view path) {
  if (is_object_path(path)) {
    return fmt::format("s3{}", path.substr(path.find(':')));
  }
  return fmt::format("{}{}", is_remote_path(path) ? "hdfs://any" : "", path.substr(store_root(path).size()));
}

bool holds_warehouse(std::string_view folder, const StatementContext& context) {
  return is_within(context.warehouse, folder) ||
         is_within(in_one_spelling(data_folder(context)), in_one_spelling(folder));
}

bool has_ancestor_in(const std::map<std::string, Disposal>& paths, std::string_view path) {
  while (path.size() > 1) {
    path = parent_path(path);
    if (paths.contains(std::string(path))) {
      return true;
    }
  }
  return false;
}

}  // namespace

Transaction::Transaction(Catalog& catalog) : catalog_(catalog) {
  catalog_.ask({request::BeginCommit{}});
}

Transaction::~Transaction() {
  try {
    catalog_.ask({request::EndCommit{}});
  } catch (const std::exception&) {
    // The catalog actor is gone, and its lock with it.
    return;
  }
}

TablePtr Transaction::current(const Table& seen) {
  TablePtr table = find_namesake(seen, catalog_);
  if (!table || !same_layout(*table, seen)) {
    throw execution_error(fmt::format("Another session {} {} while this statement ran",
                                      table ? "altered" : "dropped", seen.qualified_name()));
  }
  return table;
}

void Transaction::change(CatalogChange change) {
  commit_.changes.push_back(std::move(change));
}

TablePtr Transaction::put(Table table) {
  auto stored = std::make_shared<const Table>(std::move(table));
  change(change::PutTable{stored});
  return stored;
}

void Transaction::put(const TablePtr& table, Partition partition) {
  check_whitelist(*table, partition.values, catalog_);
  change(change::PutPartition{table, std::make_shared<const Partition>(std::move(partition))});
}

void Transaction::make_folder(const std::string& path) {
  if (!path.empty()) {
    commit_.folders.push_back(path);
  }
}

void Transaction::remove(const std::string& path, Disposal disposal) {
  if (holds_warehouse(path, catalog_.context())) {
    catalog_.context().warnings.add(
        {.text = fmt::format("{} is not removed, because it holds the warehouse", path)});
  } else if (!path.empty() && file_system_for(path).status(path)) {
    removals_.emplace(path, disposal);
  }
}

void Transaction::vacate_above(std::string_view path, std::string_view root) {
  for (path = parent_path(path); is_within(path, root) && path != root; path = parent_path(path)) {
    vacate(std::string(path));
  }
}

void Transaction::vacate(const std::string& path) {
  commit_.vacated_folders.push_back(path);
}

void Transaction::clear(const std::string& folder, Disposal disposal) {
  if (holds_warehouse(folder, catalog_.context())) {
    throw execution_error(
        fmt::format("Cannot replace the files of {}, because it holds the warehouse", folder));
  }
  for (const std::string& name : std::set(names_in(folder).old)) {
    removals_.emplace(child_path(folder, name), disposal);
    free_name(folder, name);
  }
}

void Transaction::remove_file(const std::string& file, const std::string& folder) {
  removals_.emplace(file, Disposal::erase);
  vacate_above(file, folder);
  if (parent_path(file) == folder) {
    free_name(folder, std::string(base_name(file)));
  }
}

void Transaction::add_file(const std::string& file, const std::string& folder, std::string_view name) {
  Names& names = names_in(folder);
  std::string chosen(name);
  const std::string stem = names.leaving.contains(chosen) ? without_copy_number(name) : chosen;
  for (size_t copies = 1;
       names.old.contains(chosen) || names.leaving.contains(chosen) || names.added.contains(chosen);
       ++copies) {
    chosen = copy_name(stem, copies);
  }
  if (names.added.empty()) {
    // Beside a base the file would not be read, and without one it could shift the ids that deletes name.
    if (std::ranges::any_of(names.old,
                            [](const std::string& old) { return parse_acid_folder(old).has_value(); })) {
      refuse_acid_folders(folder, "add a file to");
    }
    make_folder(folder);
  }
  names.added.insert(chosen);
  std::string source = file;
  if (!file_system_for(folder).can_rename(file, folder)) {
    source = bridges_.emplace_back(catalog_, folder, bridges_.size() + 1).copy_in(file);
    remove(file);
  }
  commit_.renames.push_back({std::move(source), child_path(folder, chosen)});
}

void Transaction::move_folder(const std::string& from, const std::string& to) {
  FileSystem& files = file_system_for(from);
  if (files.status(to)) {
    throw execution_error(fmt::format("Cannot move {} to {}, which exists", from, to));
  }
  if (!files.status(from)) {
    make_folder(to);
    return;
  }
  if (holds_warehouse(from, catalog_.context()) || !files.can_rename(from, to)) {
    throw execution_error(
        fmt::format("Cannot move {} to {}: it holds the warehouse, or is on another file system", from, to));
  }
  make_folder(std::string(parent_path(to)));
  commit_.renames.push_back({from, to});
}

void Transaction::commit() {
  const StatementContext& context = catalog_.context();
  context.throw_if_cancelled();
  if (context.settings.boolean("hq.strict.data")) {
    context.warnings.raise();
  }
  commit_.trash_minutes = context.settings.integer("fs.trash.interval");
  for (const auto& [path, disposal] : removals_) {
    if (!has_ancestor_in(removals_, path)) {
      const bool is_kept = disposal == Disposal::trash && commit_.trash_minutes > 0;
      (is_kept ? commit_.trashed : commit_.removals).push_back(path);
    }
  }
  try {
    catalog_.ask({request::Apply{std::move(commit_)}});
  } catch (const Error& error) {
    // A commit is never tried again: should the first have landed after all, its rows would be doubled.
    throw is_passing(error) ? execution_error(error.message()) : error;
  }
}

void Transaction::free_name(const std::string& folder, const std::string& name) {
  Names& names = names_in(folder);
  names.old.erase(name);
  // There the old file stays until after the commit.
  if (is_object_path(folder)) {
    names.leaving.insert(name);
  }
}

Transaction::Names& Transaction::names_in(const std::string& folder) {
  const auto [entry, is_new] = folders_.try_emplace(folder);
  if (is_new) {
    for (const FileStatus& file : file_system_for(folder).list(folder)) {
      if (!is_hidden_name(base_name(file.path))) {
        entry->second.old.emplace(base_name(file.path));
      }
    }
  }
  return entry->second;
}

Disposal disposal_of(const Table& table, bool purge) {
  return purge || table.temporary || is_set(table.properties, "auto.purge") ? Disposal::erase
                                                                            : Disposal::trash;
}

void mark_written(Properties& properties, const StatementContext& context) {
  remove_statistics(properties);
  mark_changed(properties, context);
}

}  // namespace hq
