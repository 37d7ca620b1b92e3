#include "actors/tasks/cluster/placement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "actors/messages/data_folder.hpp"
#include "actors/messages/file_snapshot.hpp"
#include "actors/tasks/cluster/messages.hpp"
#include "core/ascii.hpp"
#include "core/functions/registry.hpp"
#include "serde/acid/acid_folders.hpp"
#include "serde/builtin_serdes.hpp"

namespace hq {
namespace {

bool has_tasks(const Stage& stage) {
  return stage.kind == StageKind::map_reduce || stage.kind == StageKind::local_work;
}

std::vector<const StorageDescriptor*> scanned_storage(const TaskDag& dag) {
  std::vector<const StorageDescriptor*> all;
  for (const Stage& stage : dag.stages) {
    for (const TableScan* scan : scans_of(stage)) {
      if (scan->table->partition_keys.empty()) {
        all.push_back(&scan->table->storage);
      }
      for (const PartitionPtr& partition : scan->partitions) {
        all.push_back(&partition->storage);
      }
    }
  }
  return all;
}

std::vector<FileStatus> scanned_files(const StorageDescriptor& storage, const TaskDag& dag) {
  return dag.files ? dag.files->files_in(storage.location) : list_data_files(storage.location);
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
    if (builtin == nullptr) {
      return "it calls a function of a plug-in or a jar";
    }
    // Rows that a repeated task sends elsewhere than the first time would be lost or doubled. hq's own
    // functions have the mark only to keep the optimizer off.
    if (!builtin->deterministic && !function.starts_with('$')) {
      return fmt::format("{} may give other values when Spark repeats a task", function);
    }
  }
  return "";
}

std::string obstacle_in_storage(const TaskDag& dag, const StatementContext& context) {
  std::vector<const StorageDescriptor*> used = scanned_storage(dag);
  for (const StorageDescriptor* storage : used) {
    for (const FileStatus& file : scanned_files(*storage, dag)) {
      if (parse_acid_folder(std::string(parent_path(file.path)))) {
        return "it reads the folders of Hive's transactions";
      }
    }
  }
  for (const Destination& destination : dag.destinations) {
    if (destination.changes) {
      return "it changes rows";
    }
    used.push_back(&destination.table->storage);
  }
  if (!std::ranges::all_of(used,
                           [](const auto* storage) { return is_builtin_serde(storage->format.serde); })) {
    return "it uses a SerDe of a plug-in or a jar";
  }
  // Where all is local, the machines are taken to share a file system.
  const auto is_remote = [](const StorageDescriptor* storage) { return is_remote_path(storage->location); };
  const auto local = std::ranges::find_if_not(used, is_remote);
  if (local != used.end() && (std::ranges::any_of(used, is_remote) || is_remote_path(data_folder(context)))) {
    return fmt::format("{} is on this machine", (*local)->location);
  }
  return "";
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
  std::string obstacle = obstacle_in_operators(dag);
  obstacle = obstacle.empty() ? obstacle_in_storage(dag, context) : obstacle;
  if (!obstacle.empty()) {
    give_notice(obstacle, context);
  }
  return obstacle.empty();
}

uint64_t input_bytes(const TaskDag& dag) {
  uint64_t bytes = 0;
  for (const StorageDescriptor* storage : scanned_storage(dag)) {
    for (const FileStatus& file : scanned_files(*storage, dag)) {
      bytes += file.size;
    }
  }
  return bytes;
}

}  // namespace hq
