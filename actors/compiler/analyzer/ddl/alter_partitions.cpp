#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "actors/compiler/analyzer/ddl/alterations.hpp"
#include "actors/compiler/analyzer/ddl/ddl_analyzer.hpp"
#include "actors/compiler/analyzer/ddl/partition_clauses.hpp"
#include "actors/compiler/analyzer/ddl/table_definition.hpp"
#include "actors/messages/table_parts.hpp"

namespace hq {
namespace {

PartitionValues new_partition_values(const ast::PartitionSpec& spec, const Altered& altered) {
  PartitionValues values = whole_partition(spec, *altered.table, altered.analysis.context);
  const std::string reserved = altered.analysis.context.settings.text("hive.exec.default.partition.name");
  if (std::ranges::count(values, reserved) > 0) {
    throw semantic_error(ddl_error::reserved_partition_value,
                         fmt::format("The partition value {} is reserved for NULL", reserved),
                         spec.front().column.range);
  }
  return values;
}

/// As in Hive, a partition of a view must be one that could be queried, in strict mode too.
void check_view_partition(const ast::alter::NewPartition& partition, const Altered& altered) {
  if (partition.location) {
    throw semantic_error("A partition of a view has no LOCATION", partition.spec.front().column.range);
  }
  const Table& view = *altered.table;
  std::string text =
      fmt::format("select * from {}.{} where true", quoted_name(view.database), quoted_name(view.name));
  for (const ast::PartitionValue& value : partition.spec) {
    text += fmt::format(" and {} = {}", quoted_name(value.column.text),
                        altered.analysis.text(value.value->range));
  }
  analyze_generated(std::move(text), altered.analysis.context.settings, altered.analysis);
}

}  // namespace

StatementPlan plan_action(const ast::alter::AddPartitions& add, const Altered& altered) {
  const Table& table = *altered.table;
  const StatementContext& context = altered.analysis.context;
  ddl::AddPartitions operation{.table = altered.table, .if_not_exists = add.if_not_exists};
  std::set<PartitionValues> named;
  for (const ast::alter::NewPartition& clause : add.partitions) {
    Partition partition = new_partition(table, new_partition_values(clause.spec, altered), context);
    if (table.kind == TableKind::view) {
      check_view_partition(clause, altered);
    } else if (clause.location) {
      partition.storage.location = user_location(*clause.location, context, table.storage.location);
    }
    if (named.insert(partition.values).second) {
      operation.partitions.push_back(std::make_shared<const Partition>(std::move(partition)));
    } else if (!add.if_not_exists) {
      throw semantic_error(
          ddl_error::partition_exists,
          fmt::format("Partition {} is named twice", partition_label(table, partition.values)),
          clause.spec.front().column.range);
    }
  }
  return ddl_plan(std::move(operation));
}

StatementPlan plan_action(const ast::alter::DropPartitions& drop, const Altered& altered) {
  const DdlAnalysis& analysis = altered.analysis;
  const std::vector<PartitionPtr> all = analysis.catalog.partitions(*altered.table);
  std::set<PartitionValues> dropped;
  for (const ast::PartitionSpec& spec : drop.partitions) {
    const std::vector<PartitionPtr> found = filter_partitions(all, spec, *altered.table, analysis.context);
    if (found.empty() && !analysis.ignores_missing(drop.if_exists)) {
      throw semantic_error(
          ErrorCode::invalid_partition,
          fmt::format("Partition not found: none of {} fits", altered.table->qualified_name()),
          spec.front().column.range);
    }
    for (const PartitionPtr& partition : found) {
      dropped.insert(partition->values);
    }
  }
  return ddl_plan(ddl::DropPartitions{altered.table, {dropped.begin(), dropped.end()}, drop.purge});
}

StatementPlan plan_action(const ast::alter::RenamePartition& rename, const Altered& altered) {
  const PartitionPtr old = existing_partition(altered.statement.partition, *altered.table, altered.analysis);
  return ddl_plan(
      ddl::RenamePartition{altered.table, old->values, new_partition_values(rename.spec, altered)});
}

StatementPlan plan_action(const ast::alter::ExchangePartition& exchange, const Altered& altered) {
  const DdlAnalysis& analysis = altered.analysis;
  const Table& target = *altered.table;
  const TablePtr source = analysis.table(exchange.source);
  refuse_materialized_view(*source, "stripped of partitions", exchange.source.range);
  if (source->kind == TableKind::view || !same_columns(source->storage.columns, target.storage.columns) ||
      !same_columns(source->partition_keys, target.partition_keys)) {
    throw semantic_error(ddl_error::exchange_schemas_differ,
                         fmt::format("{} and {} must be tables with the same columns and partition columns",
                                     target.qualified_name(), source->qualified_name()),
                         exchange.source.range);
  }
  const PartitionPattern pattern = partition_values(exchange.spec, target, analysis.context);
  const Position position = exchange.spec.front().column.range;
  if (!std::ranges::is_partitioned(pattern, [](const auto& value) { return value.has_value(); })) {
    throw semantic_error(ddl_error::partition_values_with_gap,
                         "A partition column has a value, but one before it has none", position);
  }
  ddl::ExchangePartitions operation{source, altered.table};
  for (const PartitionPtr& partition : existing_partitions(exchange.spec, *source, analysis)) {
    operation.partitions.push_back(partition->values);
  }
  if (const auto taken = matching_partitions(target, pattern, analysis.catalog); !taken.empty()) {
    throw semantic_error(ddl_error::partition_exists,
                         "Partition already exists: " + partition_label(target, taken.front()->values),
                         position);
  }
  return ddl_plan(std::move(operation));
}

}  // namespace hq
