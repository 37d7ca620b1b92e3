#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "actors/messages/access.hpp"
#include "actors/messages/catalog_requests.hpp"
#include "actors/messages/location.hpp"
#include "actors/messages/materialized_view.hpp"
#include "actors/messages/partition_name.hpp"
#include "actors/messages/table_parts.hpp"
#include "actors/messages/table_properties.hpp"
#include "actors/tasks/ddl/operations.hpp"
#include "core/ascii.hpp"
#include "core/calendar.hpp"
#include "core/functions/regex.hpp"
#include "core/functions/registry.hpp"
#include "core/spelling.hpp"
#include "serde/file_system.hpp"

namespace hq {
namespace {

void keep_regex_matches(std::vector<std::string>& names, std::string_view expression) {
  Regex regex(expression, {.ignore_case = true, .whole = true});
  std::erase_if(names, [&](const std::string& name) { return !regex.find(name); });
}

/// Hive turns each `*` into `.*` and takes the rest as a regular expression. `%` is Hive 4's wildcard.
std::vector<std::string> matching_names(std::vector<std::string> names,
                                        const std::optional<std::string>& pattern) {
  if (pattern) {
    std::string expression;
    for (const char c : trim(*pattern)) {
      expression += c == '*' || c == '%' ? ".*" : std::string(1, c);
    }
    keep_regex_matches(names, expression);
  }
  return names;
}

void list_names(const std::vector<std::string>& names, DdlRun& run) {
  for (const std::string& name : names) {
    run.rows.push_back({name});
  }
}

std::string struct_text(std::string_view name, const std::vector<TableColumn>& columns) {
  std::vector<std::string> fields;
  for (const TableColumn& column : columns) {
    fields.push_back(column.type.name() + " " + column.name);
  }
  return fmt::format("struct {} {{ {}}}", name, join(fields, ", "));
}

void list_file_facts(const std::vector<std::string>& locations, DdlRun& run) {
  uint64_t count = 0;
  uint64_t total = 0;
  uint64_t largest = 0;
  uint64_t smallest = UINT64_MAX;
  int64_t updated = 0;
  for (const std::string& location : locations) {
    for (const FileStatus& file : list_data_files(location)) {
      ++count;
      total += file.size;
      largest = std::max(largest, file.size);
      smallest = std::min(smallest, file.size);
      updated = std::max(updated, file.modified);
    }
  }
  list_names(
      {fmt::format("totalNumberFiles:{}", count), fmt::format("totalFileSize:{}", total),
       fmt::format("maxFileSize:{}", largest), fmt::format("minFileSize:{}", std::min(smallest, largest)),
       "lastAccessTime:unknown", fmt::format("lastUpdateTime:{}", updated / nanos_per_milli)},
      run);
}

void list_status(const Table& table, const PartitionPtr& partition, DdlRun& run) {
  const StorageDescriptor& storage = partition ? partition->storage : table.storage;
  const bool partitioned = !table.partition_keys.empty();
  list_names(
      {"tableName:" + table.name, "owner:" + table.owner, "location:" + location_uri(storage.location),
       "inputformat:" + storage.format.input_format, "outputformat:" + storage.format.output_format,
       "columns:" + struct_text("columns", storage.columns), fmt::format("partitioned:{}", partitioned),
       "partitionColumns:" + (partitioned ? struct_text("partition_columns", table.partition_keys) : "")},
      run);
  if (table.kind != TableKind::view) {
    std::vector<std::string> locations;
    if (partition || !partitioned) {
      locations.push_back(storage.location);
    } else {
      for (const PartitionPtr& each : run.catalog.partitions(table)) {
        locations.push_back(each->storage.location);
      }
    }
    list_file_facts(locations, run);
  }
  run.rows.push_back({""});
}

std::string setting_type_name(SettingType type) {
  if (type == SettingType::boolean) {
    return "BOOLEAN";
  }
  return type == SettingType::text ? "STRING" : "LONG";
}

}  // namespace

void execute(const ddl::ShowDatabases& show, DdlRun& run) {
  list_names(matching_names(run.catalog.database_names(), show.pattern), run);
}

void execute(const ddl::ShowTables& show, DdlRun& run) {
  std::vector<std::string> names = matching_names(run.catalog.table_names(show.database), show.pattern);
  if (show.only_views || show.only_materialized_views) {
    std::erase_if(names, [&](const std::string& name) {
      const TablePtr table = find_namesake({.database = show.database, .name = name}, run.catalog);
      return !table || (show.only_views ? table->kind != TableKind::view : !is_materialized_view(*table));
    });
  }
  list_names(names, run);
}

void execute(const ddl::ShowTableStatus& show, DdlRun& run) {
  const Access access(run.catalog);
  for (const std::string& name : matching_names(run.catalog.table_names(show.database), show.pattern)) {
    const TablePtr table = run.catalog.find_table(show.database, name);
    if (table && access.has({"SELECT"}, *table)) {
      list_status(*table, show.partition, run);
    }
  }
}

void execute(const ddl::ShowColumns& show, DdlRun& run) {
  std::vector<std::string> names = matching_names(column_names(all_columns(*show.table)), show.pattern);
  if (show.pattern) {
    std::ranges::sort(names);
  }
  for (const std::string& name : names) {
    run.rows.push_back({padded_cell(name, run.context)});
  }
}

void execute(const ddl::ShowPartitions& show, DdlRun& run) {
  const bool decode = run.context.settings.boolean("hive.decode.partition.name");
  for (const PartitionPtr& partition : matching_partitions(*show.table, show.partitions, run.catalog)) {
    const std::string name = partition_name(show.table->partition_keys, partition->values);
    run.rows.push_back({decode ? unescape_path_name(name) : name});
  }
}

void execute(const ddl::ShowProperties& show, DdlRun& run) {
  const Properties& properties = show.table->properties;
  if (!show.key) {
    for (const auto& [key, value] : properties) {
      if (!is_column_statistic(key)) {
        run.rows.push_back({key, value});
      }
    }
  } else if (const auto found = properties.find(*show.key); found != properties.end()) {
    run.rows.push_back({found->second});
  } else {
    run.rows.push_back(
        {fmt::format("Table {} does not have property: {}", show.table->qualified_name(), *show.key)});
  }
}

void execute(const ddl::ShowFunctions& show, DdlRun& run) {
  std::vector<std::string> names = builtin_functions().names();
  for (const MacroPtr& macro : run.catalog.macros()) {
    names.push_back(macro->name);
  }
  for (const UserFunction& function : user_functions(run.catalog)) {
    names.push_back(function.full_name());
  }
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  if (show.like) {
    names = matching_names(std::move(names), show.pattern);
  } else if (show.pattern) {
    keep_regex_matches(names, *show.pattern);
  }
  list_names(names, run);
}

void execute(const ddl::ShowSetting& show, DdlRun& run) {
  std::vector<std::string> names;
  for (const SettingDeclaration& setting : declared_settings()) {
    if (setting.name == show.name) {
      run.rows.push_back({std::string(setting.default_value), setting_type_name(setting.type),
                          std::string(setting.description)});
      return;
    }
    names.emplace_back(setting.name);
  }
  throw semantic_error(fmt::format("hq has no setting {}.{}", show.name, did_you_mean(show.name, names)));
}

}  // namespace hq
