#include "actors/tasks/cluster/placement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "actors/messages/data_folder.hpp"
#include "actors/messages/file_snapshot.hpp"
#include "actors/messages/row_format.hpp"
#include "actors/tasks/cluster/messages.hpp"
#include "core/ascii.hpp"
#include "core/functions/registry.hpp"
#include "core/plugins/plugin_functions.hpp"
#include "core/time_zone.hpp"
#include "serde/acid/acid_folders.hpp"
#include "serde/avro/table_schema.hpp"
#include "serde/builtin_serdes.hpp"
#include "serde/java/java_serde.hpp"

namespace hq {
namespace {

bool has_tasks(const Stage& stage) {
  return stage.kind == StageKind::map_reduce || stage.kind == StageKind::local_work;
}

/// A table, or one of its partitions.
struct Place {
  const Table* table;
  const StorageDescriptor* storage;
};

std::vector<Place> scanned_places(const TaskDag& dag) {
  std::vector<Place> all;
  for (const Stage& stage : dag.stages) {
    for (const TableScan* scan : scans_of(stage)) {
      if (scan->table->partition_keys.empty()) {
        all.push_back({scan->table.get(), &scan->table->storage});
      }
      for (const PartitionPtr& partition : scan->partitions) {
        all.push_back({scan->table.get(), &partition->storage});
      }
    }
  }
  return all;
}

std::vector<FileStatus> scanned_files(const Place& place, const TaskDag& dag) {
  const std::string& location = place.storage->location;
  return dag.files ? dag.files->files_in(location) : list_data_files(location);
}

template <class Operator>
bool has_operator(const std::vector<Work>& works) {
  return std::ranges::any_of(works, [](const Work& work) {
    return std::ranges::any_of(work.nodes,
                               [](const PhysicalPtr& node) { return node->as<Operator>() != nullptr; });
  });
}

std::string obstacle_in_operators(const TaskDag& dag) {
  for (const Stage& stage : dag.stages) {
    if (has_operator<Script>(stage.map) || has_operator<Script>(stage.reduce)) {
      return "it has a TRANSFORM";
    }
  }
  for (const std::string& function : functions_in(dag)) {
    const FunctionInfo* builtin = builtin_functions().info(function);
    if (builtin == nullptr || find_plugin_function(function) != nullptr) {
      return "it calls a function of a plug-in or a jar";
    }
    if (function == "in_file") {
      return "in_file reads a file of this machine";
    }
    // Rows that a repeated task sends elsewhere than the first time would be lost or doubled. hq's own
    // functions have the mark only to keep the optimizer off.
    if (!builtin->deterministic && !function.starts_with('$')) {
      return fmt::format("{} may give other values when Spark repeats a task", function);
    }
  }
  return "";
}

std::string obstacle_in_places(const std::vector<Place>& places, const StatementContext& context) {
  std::vector<std::string> paths;
  for (const auto& [table, storage] : places) {
    const RowFormat format = row_format_of(*table, *storage);
    if (!is_builtin_serde(storage->format.serde) || runs_in_java(format)) {
      return "it uses a SerDe of a plug-in or a jar";
    }
    paths.push_back(storage->location);
    if (std::optional<std::string> url = avro::schema_url(format)) {
      paths.push_back(std::move(*url));
    }
  }
  // Where all is local, the machines are taken to share a file system.
  const auto local = std::ranges::find_if_not(paths, is_remote_path);
  if (local != paths.end() &&
      (std::ranges::any_of(paths, is_remote_path) || is_remote_path(data_folder(context)))) {
    return fmt::format("{} is on this machine", *local);
  }
  return "";
}

std::string obstacle_in_storage(const TaskDag& dag, const StatementContext& context) {
  std::vector<Place> places = scanned_places(dag);
  for (const Place& place : places) {
    for (const FileStatus& file : scanned_files(place, dag)) {
      if (parse_acid_folder(std::string(parent_path(file.path)))) {
        return "it reads the folders of Hive's transactions";
      }
    }
  }
  for (const Destination& destination : dag.destinations) {
    if (destination.changes) {
      return "it changes rows";
    }
    places.push_back({destination.table.get(), &destination.table->storage});
  }
  return obstacle_in_places(places, context);
}

std::string obstacle_for(const TaskDag& dag, const StatementContext& context) {
  if (!TimeZone::system_as_variable()) {
    return "this machine's time zone has no name; set TZ to one, such as Europe/Paris";
  }
  const std::string obstacle = obstacle_in_operators(dag);
  return obstacle.empty() ? obstacle_in_storage(dag, context) : obstacle;
}

void give_notice(std::string_view reason, const StatementContext& context) {
  // There it would fail a statement whose data is in order.
  if (!context.settings.boolean("hq.strict.data")) {
    context.warnings.add({.text = fmt::format("The statement runs locally and not on Spark: {}", reason)});
  }
}

}  // namespace

bool runs_on_spark(const TaskDag& dag, const StatementContext& context) {
  const Settings& settings = context.settings;
  const std::string own_choice = to_lower(settings.text("hq.execution.engine"));
  const std::string engine =
      own_choice.empty() ? to_lower(settings.text("hive.execution.engine")) : own_choice;
  if (engine != "spark" || std::ranges::none_of(dag.stages, has_tasks)) {
    return false;
  }
  if (settings.text("spark.master").empty()) {
    if (!own_choice.empty()) {
      throw execution_error("hq.execution.engine is spark, but spark.master is not set");
    }
    give_notice("spark.master is not set", context);
    return false;
  }
  if (std::cmp_less(input_bytes(dag), settings.integer("hq.spark.min.input.bytes"))) {
    return false;
  }
  const std::string obstacle = obstacle_for(dag, context);
  if (!obstacle.empty()) {
    give_notice(obstacle, context);
  }
  return obstacle.empty();
}

uint64_t input_bytes(const TaskDag& dag) {
  uint64_t bytes = 0;
  for (const Place& place : scanned_places(dag)) {
    for (const FileStatus& file : scanned_files(place, dag)) {
      bytes += file.size;
    }
  }
  return bytes;
}

}  // namespace hq
