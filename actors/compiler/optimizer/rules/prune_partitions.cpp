#include <algorithm>

#include "actors/compiler/optimizer/expressions/analysis.hpp"
#include "actors/compiler/optimizer/passes.hpp"
#include "actors/compiler/optimizer/plans/editing.hpp"
#include "actors/compiler/optimizer/rules/partition_ranges.hpp"
#include "actors/messages/partition_name.hpp"
#include "core/error.hpp"
#include "core/functions/evaluator.hpp"
#include "core/text_conversion.hpp"
#include "core/vector_builder.hpp"

namespace hq {
namespace {

/// The value of the key at `level` in a partition's name.
std::string value_in_name(std::string_view name, size_t level) {
  for (size_t i = 0; i <= level; ++i) {
    name.remove_prefix(name.find('=') + 1);
  }
  return unescape_path_name(name.substr(0, name.find('/')));
}

/// Goes down a table's partitions key by key, and looks only into the folders that a condition leaves.
class PartitionSearch {
 public:
  PartitionSearch(const TableScan& scan, Optimization& optimization)
      : scan_(scan), catalog_(optimization.catalog()), context_(optimization.context()) {}

  /// Nothing if the condition fails on some value.
  std::optional<std::vector<PartitionPtr>> find(const ExprPtr& condition) {
    ColumnSet known;
    while (!reads_only(*condition, known)) {
      const auto read = std::ranges::find_if(scan_.reads, [&](const ScanColumn& column) {
        return column.source == ColumnSource::partition_key && column.index == depth_;
      });
      if (read == scan_.reads.end()) {
        descend({}, *condition);
        continue;
      }
      descend(read->column, *condition);
      keys_.push_back(*read);
      known.insert(read->column.id);
      const ExprPtr decidable = reads_only(*condition, known) ? condition : implied_on(condition, known);
      if (decidable && !keep_matching(decidable)) {
        return std::nullopt;
      }
    }
    return partitions();
  }

 private:
  void descend(const Column& key, const Expr& condition) {
    const std::string folder = partition_folder(scan_.table->partition_keys.at(depth_).name, "");
    const std::string start = (depth_ == 0 ? "" : "/") + folder.substr(0, folder.find('=') + 1);
    for (std::string& parent : folders_) {
      parent += start;
    }
    ++depth_;
    folders_ =
        catalog_
            .ask({request::PartitionFolders{scan_.table, candidate_ranges(folders_, key, condition), depth_}})
            ->names;
  }

  /// One a folder, as the scan reads them.
  Vector values_of(const ScanColumn& key) const {
    const Type& type = key.column.type;
    const TimeZone zone =
        type.is(TypeKind::timestamp_local) ? TimeZone::of_session(context_.settings) : TimeZone();
    VectorBuilder values(type, folders_.size());
    for (const std::string& folder : folders_) {
      values.add_value(parse_value(value_in_name(folder, key.index), type, zone));
    }
    return values.finish();
  }

  bool keep_matching(const ExprPtr& condition) {
    if (folders_.empty()) {
      return true;
    }
    std::vector<std::string> kept;
    try {
      Batch values{.rows = folders_.size()};
      std::vector<ColumnId> ids;
      for (const ScanColumn& key : keys_) {
        values.columns.push_back(values_of(key));
        ids.push_back(key.column.id);
      }
      for (const uint32_t place : Predicate(condition, ids, context_).select(values)) {
        kept.push_back(std::move(folders_[place]));
      }
    } catch (const Error&) {
      // The scan meets the same failure, if a row gets that far.
      return false;
    }
    folders_ = std::move(kept);
    return true;
  }

  std::vector<PartitionPtr> partitions() {
    const bool whole_names = depth_ == scan_.table->partition_keys.size();
    request::PartitionsWithin wanted{.table = scan_.table};
    for (const std::string& folder : folders_) {
      wanted.ranges.push_back(whole_names ? NameRange{folder, folder + '\0'}
                                          : names_starting_with(folder + '/'));
    }
    return catalog_.ask({std::move(wanted)})->partitions;
  }

  const TableScan& scan_;
  Catalog& catalog_;
  const StatementContext& context_;
  /// The names that are left, cut after `depth_` keys.
  std::vector<std::string> folders_{""};
  size_t depth_ = 0;
  /// Those of these keys that the scan reads.
  std::vector<ScanColumn> keys_;
};

/// False if the filters tell nothing about the partitions.
bool prune_scan(TableScan& scan, Optimization& optimization) {
  ColumnSet keys;
  for (const ScanColumn& read : scan.reads) {
    if (read.source == ColumnSource::partition_key) {
      keys.insert(read.column.id);
    }
  }
  const ExprPtr condition = keys.empty() ? nullptr : implied_on(make_and(scan.filters), keys);
  if (!condition || columns_of(*condition).empty()) {
    return false;
  }
  auto partitions = PartitionSearch(scan, optimization).find(condition);
  if (!partitions) {
    return false;
  }
  scan.partitions = std::move(*partitions);
  std::erase_if(scan.filters, [&](const ExprPtr& filter) { return reads_only(*filter, keys); });
  return true;
}

PlanPtr give_scans_partitions(const PlanPtr& plan, Optimization& optimization, bool prune) {
  return rewrite_plan(plan, [&](const PlanPtr& node) -> PlanPtr {
    const auto* unlisted = node->as<TableScan>();
    if (unlisted == nullptr || unlisted->table->partition_keys.empty()) {
      return nullptr;
    }
    TableScan scan = *unlisted;
    if (!prune || !prune_scan(scan, optimization)) {
      scan.partitions = optimization.catalog().partitions(*scan.table);
    }
    return make_narrow_plan(std::move(scan), {}, node->columns);
  });
}

}  // namespace

PlanPtr list_all_partitions(const PlanPtr& plan, Optimization& optimization) {
  return give_scans_partitions(plan, optimization, /*prune=*/false);
}

PlanPtr prune_partitions(const PlanPtr& plan, Optimization& optimization) {
  return give_scans_partitions(plan, optimization, /*prune=*/true);
}

}  // namespace hq
