#include "actors/compiler/analyzer/inserts/insert_target.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "actors/compiler/analyzer/ddl/ddl_analyzer.hpp"
#include "actors/compiler/analyzer/query_error_codes.hpp"
#include "actors/messages/materialized_view.hpp"
#include "core/ascii.hpp"
#include "core/spelling.hpp"
#include "serde/file_system.hpp"

namespace hq {
namespace {

using PartitionValues = std::vector<std::optional<std::string>>;

// Dynamic values are matched by position, so keys listed in another order would be swapped in silence.
void check_key_order(const ast::PartitionSpec& spec, const Table& table) {
  auto next = table.partition_keys.begin();
  for (const ast::PartitionValue& entry : spec) {
    if (entry.value) {
      continue;
    }
    next = std::find_if(next, table.partition_keys.end(),
                        [&](const TableColumn& key) { return key.name == entry.column.text; });
    if (next == table.partition_keys.end()) {
      throw semantic_error(
          query_error::partition_key_order,
          fmt::format("Dynamic partition columns must be listed in the order that table {} has",
                      table.qualified_name()),
          entry.column.range);
    }
  }
}

void check_dynamic_partitions(const ast::TableDestination& syntax, const Table& table,
                              const PartitionValues& values, const Settings& settings) {
  const SourceRange range =
      syntax.partition.empty() ? syntax.table.range : syntax.partition.front().column.range;
  const auto first_dynamic = std::find(values.begin(), values.end(), std::nullopt);
  const std::string& key = table.partition_keys[static_cast<size_t>(first_dynamic - values.begin())].name;
  const auto is_static = [](const ast::PartitionValue& entry) { return entry.value != nullptr; };
  if (!syntax.partition.empty() && std::all_of(syntax.partition.begin(), syntax.partition.end(), is_static)) {
    throw semantic_error(
        ErrorCode::invalid_partition,
        fmt::format("PARTITION lacks '{}': give it a value, or list it without one to take it from the rows",
                    key),
        range);
  }
  if (!settings.boolean("hive.exec.dynamic.partition")) {
    throw semantic_error(ErrorCode::dynamic_partitions_disabled,
                         fmt::format("Dynamic partitions are switched off: give '{}' a value, or set "
                                     "hive.exec.dynamic.partition=true",
                                     key),
                         range);
  }
  if (std::any_of(first_dynamic, values.end(), [](const auto& value) { return value.has_value(); })) {
    throw semantic_error(ErrorCode::dynamic_partition_before_static,
                         fmt::format("The dynamic partition '{}' cannot be the parent of a static one", key),
                         range);
  }
  if (first_dynamic == values.begin() &&
      equals_ignoring_case(settings.text("hive.exec.dynamic.partition.mode"), "strict")) {
    throw semantic_error(
        ErrorCode::dynamic_partitions_strict,
        fmt::format("Strict dynamic partition mode needs a static partition: give '{}' a value, "
                    "or set hive.exec.dynamic.partition.mode=nonstrict",
                    key),
        range);
  }
  if (syntax.if_not_exists) {
    throw semantic_error(query_error::dynamic_if_not_exists,
                         "IF NOT EXISTS cannot go with dynamic partitions", range);
  }
  check_key_order(syntax.partition, table);
}

bool partition_exists(const Table& table, const PartitionValues& values, Catalog& catalog) {
  std::vector<std::string> texts;
  for (const std::optional<std::string>& value : values) {
    texts.push_back(*value);
  }
  return !texts.empty() && catalog.find_partition(table, texts) != nullptr;
}

std::vector<size_t> listed_places(const ast::Names& names, const InsertTarget& target, Warnings& warnings) {
  std::unordered_map<std::string_view, size_t> place_of;
  std::vector<std::string> candidates;
  for (size_t i = 0; i < target.columns.size(); ++i) {
    place_of[target.columns[i].name] = i;
    candidates.push_back(target.columns[i].name);
  }
  std::vector<size_t> places;
  std::vector<bool> listed(target.columns.size());
  for (const ast::Name& name : names) {
    const auto found = place_of.find(name.text);
    if (found == place_of.end()) {
      throw semantic_error(
          ErrorCode::invalid_column,
          fmt::format("'{}' is neither a column of table {} nor one of its dynamic partition columns.{}",
                      name.text, target.table().qualified_name(), did_you_mean(name.text, candidates)),
          name.range);
    }
    if (listed[found->second]) {
      throw semantic_error(ErrorCode::duplicate_column_name,
                           fmt::format("The column '{}' is listed twice", name.text), name.range);
    }
    listed[found->second] = true;
    places.push_back(found->second);
  }
  for (size_t i = target.table().storage.columns.size(); i < listed.size(); ++i) {
    if (!listed[i]) {
      warnings.add(
          {.text = fmt::format("The column list lacks the partition column '{}', so rows go to its {}",
                               target.columns[i].name, default_partition_name),
           .position = names.front().range});
    }
  }
  return places;
}

void check_writable(const Table& table, SourceRange range, const Settings& settings) {
  if (table.kind == TableKind::view) {
    throw semantic_error(query_error::insert_into_view,
                         fmt::format("{} is a view, and cannot be written", table.qualified_name()), range);
  }
  if (is_materialized_view(table)) {
    throw semantic_error(
        query_error::insert_into_view,
        fmt::format("{} is a materialized view, which only REBUILD writes", table.qualified_name()), range);
  }
  if (table.kind == TableKind::external && !settings.boolean("hive.insert.into.external.tables")) {
    throw semantic_error(query_error::insert_into_external,
                         fmt::format("Table {} is external, and hive.insert.into.external.tables is false",
                                     table.qualified_name()),
                         range);
  }
}

// The folders that hold the rows which an insert with these partition values could add to.
std::vector<std::string> reachable_locations(const Table& table, const PartitionValues& values,
                                             Catalog& catalog) {
  if (values.empty()) {
    return {table.storage.location};
  }
  std::vector<std::string> locations;
  for (const PartitionPtr& partition : catalog.partitions(table)) {
    if (std::equal(
            values.begin(), values.end(), partition->values.begin(),
            [](const auto& wanted, const std::string& value) { return !wanted || *wanted == value; })) {
      locations.push_back(partition->storage.location);
    }
  }
  return locations;
}

void check_appendable(const InsertTarget& target, Catalog& catalog) {
  const Table& table = target.table();
  const auto immutable = table.properties.find("immutable");
  if (immutable == table.properties.end() || !equals_ignoring_case(immutable->second, "true")) {
    return;
  }
  for (const std::string& location : reachable_locations(table, target.destination.partition, catalog)) {
    if (!list_data_files(location).empty()) {
      throw semantic_error(query_error::insert_into_immutable,
                           fmt::format("Table {} is immutable and has rows already; use INSERT OVERWRITE",
                                       table.qualified_name()),
                           target.range);
    }
  }
}

InsertTarget target_of(const Destination& destination, SourceRange range) {
  const TablePtr& table = destination.table;
  const PartitionValues& values = destination.partition;
  InsertTarget target{.destination = destination, .range = range};
  for (const TableColumn& column : table->storage.columns) {
    target.columns.push_back({column.name, column.type});
  }
  for (size_t i = 0; i < values.size(); ++i) {
    if (!values[i]) {
      target.columns.push_back({table->partition_keys[i].name, table->partition_keys[i].type});
    }
  }
  return target;
}

}  // namespace

std::optional<InsertTarget> resolve_target(const ast::TableDestination& syntax, Analysis& analysis) {
  const TablePtr table =
      analysis.catalog().table(syntax.table.database, syntax.table.name, syntax.table.range);
  check_writable(*table, syntax.table.range, analysis.settings());
  const PartitionValues values = partition_values(syntax.partition, *table, analysis.context());
  InsertTarget target =
      target_of({.table = table, .partition = values, .overwrite = syntax.overwrite}, syntax.table.range);
  if (target.columns.size() > table->storage.columns.size()) {
    check_dynamic_partitions(syntax, *table, values, analysis.settings());
  } else if (syntax.if_not_exists && partition_exists(*table, values, analysis.catalog())) {
    return std::nullopt;
  }
  if (!syntax.overwrite) {
    check_appendable(target, analysis.catalog());
  }
  list_columns(target, syntax.columns, analysis.context().warnings);
  return target;
}

InsertTarget whole_table_target(const ast::TableName& name, Analysis& analysis) {
  const TablePtr table = analysis.catalog().table(name.database, name.name, name.range);
  check_writable(*table, name.range, analysis.settings());
  return target_of({.table = table, .partition = PartitionValues(table->partition_keys.size())}, name.range);
}

void list_columns(InsertTarget& target, const ast::Names& names, Warnings& warnings) {
  if (names.empty()) {
    target.filled.resize(target.columns.size());
    std::iota(target.filled.begin(), target.filled.end(), 0);
  } else {
    target.filled = listed_places(names, target, warnings);
  }
}

}  // namespace hq
