#include "actors/compiler/analyzer/privileges/storage_guard.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "actors/messages/location.hpp"
#include "actors/messages/table_parts.hpp"
#include "serde/builtin_serdes.hpp"
#include "serde/file_system.hpp"

namespace hq {
namespace {

namespace fs = std::filesystem;

/// The input and output formats that hq itself stands in for, from `org.apache.hadoop.` on.
constexpr std::string_view builtin_file_formats[] = {
    "mapred.TextInputFormat",
    "mapred.TextOutputFormat",
    "hive.ql.io.HiveIgnoreKeyTextOutputFormat",
    "hive.ql.io.IgnoreKeyTextOutputFormat",
    "mapred.SequenceFileInputFormat",
    "mapred.SequenceFileOutputFormat",
    "hive.ql.io.HiveSequenceFileOutputFormat",
    "hive.ql.io.RCFileInputFormat",
    "hive.ql.io.RCFileOutputFormat",
    "hive.ql.io.orc.OrcInputFormat",
    "hive.ql.io.orc.OrcOutputFormat",
    "hive.ql.io.parquet.MapredParquetInputFormat",
    "hive.ql.io.parquet.MapredParquetOutputFormat",
    "hive.ql.io.avro.AvroContainerInputFormat",
    "hive.ql.io.avro.AvroContainerOutputFormat",
};

bool is_builtin_file_format(std::string_view name) {
  constexpr std::string_view package = "org.apache.hadoop.";
  return name.starts_with(package) &&
         std::ranges::count(builtin_file_formats, name.substr(package.size())) > 0;
}

/// With links followed. What does not exist yet stays as it is written.
std::string real_path(const std::string& path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(path, error);
  if (!path.starts_with('/') || error) {
    return path;
  }
  // A link whose target is missing.
  for (fs::path part = real; part.has_relative_path(); part = part.parent_path()) {
    if (fs::is_symlink(part, error)) {
      return "/";
    }
  }
  return resolve_location(real.string());
}

bool paths_overlap(std::string_view a, std::string_view b) {
  return is_within(a, b) || is_within(b, a);
}

/// Its own, and those of the partitions that lie elsewhere.
std::vector<std::string> real_folders_of(const Table& table, Catalog& catalog) {
  if (table.storage.location.empty()) {
    return {};
  }
  std::vector<std::string> folders = {real_path(table.storage.location)};
  for (const PartitionPtr& partition : catalog.partitions(table)) {
    if (!is_within(partition->storage.location, table.storage.location)) {
      folders.push_back(real_path(partition->storage.location));
    }
  }
  return folders;
}

/// It exists once a user who is no administrator has chosen a folder. Until then there is nothing to look for
/// among all tables when one is created.
std::string tenants_mark(const StatementContext& context) {
  return child_path(system_folder(context.warehouse), "has-tenants");
}

void leave_tenants_mark(const StatementContext& context) {
  if (!std::ofstream(tenants_mark(context), std::ios::app)) {
    throw execution_error("Cannot write " + tenants_mark(context));
  }
}

Error path_denied(std::string_view path, std::string_view place) {
  return access_denied(fmt::format("only an administrator may use the path {}, which {}", path, place));
}

}  // namespace

void StorageGuard::check_path(std::string_view text, std::string_view base) {
  if (access_.is_administrator()) {
    return;
  }
  const std::string path = resolve_location(text, base.empty() ? catalog_.context().working_directory : base);
  check_real_path(path);
  std::error_code error;
  for (fs::recursive_directory_iterator entry(path, error), end; !error && entry != end;
       entry.increment(error)) {
    if (entry->is_symlink() && !is_within(real_path(entry->path()), real_path(path))) {
      throw path_denied(path, "holds a link that leads out of it");
    }
  }
  leave_tenants_mark(catalog_.context());
}

void StorageGuard::check_pattern(std::string_view text) {
  if (access_.is_administrator()) {
    return;
  }
  const std::string pattern = resolve_location(text, catalog_.context().working_directory);
  const size_t wildcard = pattern.find_first_of("*?[{\\");
  if (wildcard != std::string::npos && wildcard < pattern.rfind('/')) {
    // Which folders such a pattern passes through is not known before it has read them.
    throw path_denied(pattern, "has a wildcard before its last name");
  }
  check_path(pattern);
  for (const FileStatus& match : glob(pattern)) {
    check_path(match.path);
  }
}

void StorageGuard::check_real_path(const std::string& path) {
  const std::string warehouse = real_path(catalog_.context().warehouse);
  const std::string real = real_path(path);
  if (!is_within(real, warehouse) || real == warehouse) {
    throw path_denied(path, "is not inside the warehouse");
  }
  if (real.find("/.hq", warehouse.size()) != std::string::npos) {
    throw path_denied(path, "is among the warehouse's own files");
  }
  for (const Claim& claim : foreign_claims()) {
    if (paths_overlap(real, claim.path)) {
      throw path_denied(path, "overlaps the files of " + claim.subject);
    }
  }
}

const std::vector<StorageGuard::Claim>& StorageGuard::foreign_claims() {
  if (foreign_claims_) {
    return *foreign_claims_;
  }
  std::vector<Claim> claims;
  for (const TablePtr& table : all_tables(catalog_)) {
    if (!access_.owns(*table)) {
      for (std::string& folder : real_folders_of(*table, catalog_)) {
        claims.push_back({std::move(folder), "table " + table->qualified_name()});
      }
    }
  }
  for (const std::string& name : catalog_.database_names()) {
    const DatabasePtr database = catalog_.find_database(name);
    if (database && !access_.owns(*database)) {
      claims.push_back({real_path(database->location), "database " + name});
    }
  }
  return foreign_claims_.emplace(std::move(claims));
}

void StorageGuard::check_default_location(const std::string& path) {
  if (!access_.is_administrator()) {
    leave_tenants_mark(catalog_.context());
  } else if (!local_file_system().status(tenants_mark(catalog_.context()))) {
    return;
  }
  const std::string real = real_path(path);
  std::error_code error;
  if (!access_.is_administrator() && fs::is_symlink(path, error)) {
    throw path_denied(path, "is a link");
  }
  for (const TablePtr& table : all_tables(catalog_)) {
    if (owner_of(*table) == Principal{.name = access_.user()}) {
      continue;
    }
    for (const std::string& folder : real_folders_of(*table, catalog_)) {
      if (paths_overlap(real, folder)) {
        throw access_denied(fmt::format(
            "{} overlaps the files of table {}, which {} owns. Choose another name, or a LOCATION", path,
            table->qualified_name(), table->owner));
      }
    }
  }
}

void StorageGuard::check_default_location(std::string_view database, std::string_view table) {
  if (access_.is_administrator() && !local_file_system().status(tenants_mark(catalog_.context()))) {
    return;
  }
  const DatabasePtr found = catalog_.find_database(database);
  if (found && !find_namesake({.database = found->name, .name = std::string(table)}, catalog_)) {
    check_default_location(default_location(*found, table));
  }
}

void StorageGuard::check_classes(std::initializer_list<std::string_view> names) const {
  for (const std::string_view name : names) {
    if (!name.empty() && !is_builtin_serde(name) && !is_builtin_file_format(name)) {
      access_.require_administrator(fmt::format("use the class {}, which is not built in", name));
    }
  }
}

void StorageGuard::check_properties(const ast::Properties& properties) {
  for (const ast::Property& property : properties) {
    check_property(property.key, property.value);
  }
}

void StorageGuard::check_definition(const StorageFormat& format, const Properties& properties) {
  check_classes({format.serde, format.input_format, format.output_format});
  for (const Properties* list : {&format.properties, &properties}) {
    for (const auto& [key, value] : *list) {
      check_property(key, value);
    }
  }
}

void StorageGuard::check_property(const std::string& key, const std::string& value) {
  if (key == "avro.schema.url" && value != "none") {
    // The reader opens the path as it is written, where `..` after a link leads elsewhere.
    if (value.find("..") != std::string::npos) {
      access_.require_administrator("use `..` in avro.schema.url");
    }
    check_path(value);
  }
  const bool is_own =
      key.starts_with("hq.") && !key.starts_with("hq.csv.") && !key.starts_with("hq.statistics.");
  if (is_own || key == "storage_handler" || key == "serialization.class") {
    access_.require_administrator("set the property " + key);
  }
}

}  // namespace hq
