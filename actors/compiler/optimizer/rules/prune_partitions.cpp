#include "actors/compiler/optimizer/passes.hpp"
#include "actors/compiler/optimizer/plans/editing.hpp"
#include "core/error.hpp"
#include "core/functions/calls.hpp"
#include "core/functions/evaluator.hpp"
#include "core/vector_builder.hpp"

namespace hq {
namespace {

Vector texts_of_key(const TableScan& scan, size_t key) {
  VectorBuilder texts(TypeKind::string, scan.partitions.size());
  for (const PartitionPtr& partition : scan.partitions) {
    const std::string& value = partition->values[key];
    if (value == default_partition_name) {
      texts.add_null();
    } else {
      texts.add_string(value);
    }
  }
  return texts.finish();
}

/// The places of the partitions whose values meet `condition`.
Selection matching_partitions(const TableScan& scan, const ExprPtr& condition,
                              const StatementContext& context) {
  Batch texts{.rows = scan.partitions.size()};
  std::vector<ColumnId> ids;
  std::vector<ExprPtr> conversions;
  for (const auto& [column, source, index] : scan.reads) {
    if (source == ColumnSource::partition_key) {
      texts.columns.push_back(texts_of_key(scan, index));
      ids.push_back(column.id);
      conversions.push_back(
          make_cast(make_column({column.id, column.name, TypeKind::string}), column.type, context));
    }
  }
  return Predicate(condition, ids, context).select(Evaluator(conversions, ids, context).evaluate(texts));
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
