#include "actors/compiler/optimizer/passes.hpp"
#include "actors/compiler/optimizer/plans/editing.hpp"
#include "core/error.hpp"
#include "core/functions/evaluator.hpp"
#include "core/text_conversion.hpp"
#include "core/vector_builder.hpp"

namespace hq {
namespace {

/// One a partition, as the scan reads them.
Vector values_of_key(const TableScan& scan, const ScanColumn& key, const Settings& settings) {
  const Type& type = key.column.type;
  const TimeZone zone = type.is(TypeKind::timestamp_local) ? TimeZone::of_session(settings) : TimeZone();
  VectorBuilder values(type, scan.partitions.size());
  for (const PartitionPtr& partition : scan.partitions) {
    values.add_value(parse_value(partition->values[key.index], type, zone));
  }
  return values.finish();
}

/// The places of the partitions whose values meet `condition`.
Selection matching_partitions(const TableScan& scan, const ExprPtr& condition,
                              const StatementContext& context) {
  Batch keys{.rows = scan.partitions.size()};
  std::vector<ColumnId> ids;
  for (const ScanColumn& read : scan.reads) {
    if (read.source == ColumnSource::partition_key) {
      keys.columns.push_back(values_of_key(scan, read, context.settings));
      ids.push_back(read.column.id);
    }
  }
  return Predicate(condition, ids, context).select(keys);
}

PlanPtr prune_scan(const Plan& node, const StatementContext& context) {
  const TableScan& scan = *node.as<TableScan>();
  ColumnSet keys;
  for (const ScanColumn& read : scan.reads) {
    if (read.source == ColumnSource::partition_key) {
      keys.insert(read.column.id);
    }
  }
  const ExprPtr condition = keys.empty() ? nullptr : implied_on(make_and(scan.filters), keys);
  if (!condition || condition->is_constant()) {
    return nullptr;
  }
  TableScan pruned = scan;
  pruned.partitions.clear();
  for (const uint32_t place : matching_partitions(scan, condition, context)) {
    pruned.partitions.push_back(scan.partitions[place]);
  }
  std::erase_if(pruned.filters, [&](const ExprPtr& filter) { return reads_only(*filter, keys); });
  return make_narrow_plan(std::move(pruned), {}, node.columns);
}

}  // namespace

PlanPtr prune_partitions(const PlanPtr& plan, Optimization& optimization) {
  return rewrite_plan(plan, [&](const PlanPtr& node) -> PlanPtr {
    const auto* scan = node->as<TableScan>();
    if (scan == nullptr || scan->partitions.empty()) {
      return nullptr;
    }
    try {
      return prune_scan(*node, optimization.context());
    } catch (const Error&) {
      // The scan meets the same failure, if a row gets that far.
      return nullptr;
    }
  });
}

}  // namespace hq
