#include <fmt/core.h>

#include <set>
#include <utility>

#include "actors/messages/location.hpp"
#include "actors/messages/partition_name.hpp"
#include "actors/messages/table_parts.hpp"
#include "actors/tasks/ddl/operations.hpp"
#include "actors/tasks/move/transaction.hpp"
#include "core/ascii.hpp"
#include "serde/file_system.hpp"

namespace hq {
namespace {

/// Finds the partition folders of a table that the catalog does not know.
class FolderSearch {
 public:
  FolderSearch(const Table& table, const PartitionPattern& pattern, DdlRun& run)
      : table_(table), pattern_(pattern), context_(run.context) {
    for (const PartitionPtr& partition : run.catalog.partitions(table)) {
      known_values_.insert(partition->values);
      known_folders_.insert(partition->storage.location);
    }
  }

  std::vector<Partition> unknown_partitions() {
    if (!table_.partition_keys.empty()) {
      search(table_.storage.location, {});
    }
    return std::move(found_);
  }

 private:
  void search(const std::string& folder, PartitionValues values) {
    context_.throw_if_cancelled();
    if (values.size() == table_.partition_keys.size()) {
      if (known_values_.insert(values).second) {
        found_.push_back(new_partition(table_, std::move(values), context_));
        found_.back().storage.location = folder;
      }
      return;
    }
    const std::string& key = table_.partition_keys[values.size()].name;
    for (const FileStatus& child : file_system_for(folder).list(folder)) {
      const std::string_view name = base_name(child.path);
      const std::optional<std::string> value = partition_folder_value(key, name);
      if (known_folders_.contains(child.path) || (is_hidden_name(name) && !value)) {
        continue;
      }
      if (!value || !child.is_folder) {
        stray(child.path, key);
        continue;
      }
      values.push_back(*value);
      if (matches_partition(pattern_, values)) {
        search(child.path, values);
      }
      values.pop_back();
    }
  }

  void stray(const std::string& path, const std::string& key) const {
    const auto below = known_folders_.lower_bound(path + "/");
    const std::string validation = to_lower(context_.settings.text("hive.msck.path.validation"));
    if (validation == "ignore" || (below != known_folders_.end() && is_within(*below, path))) {
      return;
    }
    const std::string problem = fmt::format("{} is not a folder named {}=VALUE", path, key);
    if (validation != "skip") {
      throw execution_error(problem + ". With hive.msck.path.validation=skip, MSCK passes over it");
    }
    context_.warnings.add({.key = "msck", .text = problem + "; MSCK passed over {count} such"});
  }

  const Table& table_;
  const PartitionPattern& pattern_;
  const StatementContext& context_;
  std::set<PartitionValues> known_values_;
  std::set<std::string> known_folders_;
  std::vector<Partition> found_;
};

/// Each list holds `table:partition`, or tables' names.
struct Findings {
  std::vector<std::string> missing_tables;
  std::vector<std::string> unknown_partitions;
  std::vector<std::string> missing_partitions;
  std::vector<std::string> repairs;
};

void check_table(const TablePtr& table, const ddl::CheckPartitions& check, Transaction* repair,
                 Findings& findings, DdlRun& run) {
  const auto is_missing = [](const std::string& path) { return !file_system_for(path).status(path); };
  const auto label = [&](const Partition& partition) {
    return table->name + ":" + partition_name(table->partition_keys, partition.values);
  };
  if (is_missing(table->storage.location)) {
    findings.missing_tables.push_back(table->name);
  }
  for (Partition& partition : FolderSearch(*table, check.partitions, run).unknown_partitions()) {
    findings.unknown_partitions.push_back(label(partition));
    if (repair != nullptr && check.add) {
      findings.repairs.push_back("Repair: Added partition to metastore " + label(partition));
      repair->put(table, std::move(partition));
    }
  }
  for (const PartitionPtr& partition : matching_partitions(*table, check.partitions, run.catalog)) {
    if (!is_missing(partition->storage.location)) {
      continue;
    }
    findings.missing_partitions.push_back(label(*partition));
    if (repair != nullptr && check.drop) {
      findings.repairs.push_back("Repair: Dropped partition from metastore " + label(*partition));
      repair->change(change::DropPartition{table, partition->values});
    }
  }
}

}  // namespace

void execute(const ddl::CheckPartitions& check, DdlRun& run) {
  std::optional<Transaction> repair;
  if (check.repair) {
    repair.emplace(run.catalog);
  }
  Findings findings;
  for (const TablePtr& table : check.tables) {
    check_table(repair ? repair->current(*table) : table, check, repair ? &*repair : nullptr, findings, run);
  }
  if (repair) {
    repair->commit();
  }
  const auto report = [&](std::string_view title, const std::vector<std::string>& names) {
    if (!names.empty()) {
      run.rows.push_back({fmt::format("{}:\t{}", title, join(names, "\t"))});
    }
  };
  report("Tables missing on filesystem", findings.missing_tables);
  report("Partitions not in metastore", findings.unknown_partitions);
  report("Partitions missing from filesystem", findings.missing_partitions);
  for (std::string& line : findings.repairs) {
    run.rows.push_back({std::move(line)});
  }
}

}  // namespace hq
