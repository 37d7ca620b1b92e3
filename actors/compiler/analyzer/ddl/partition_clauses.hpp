#pragma once

#include <vector>

#include "actors/compiler/analyzer/ddl/statements.hpp"

// What PARTITION clauses name. `partition_values` in ddl_analyzer.hpp gives a clause's pattern.
namespace hq {

/// For a clause that must give every key a value.
PartitionValues whole_partition(const ast::PartitionSpec& spec, const Table& table,
                                const StatementContext& context);
/// Likewise, and the partition must exist.
PartitionPtr existing_partition(const ast::PartitionSpec& spec, const Table& table,
                                const DdlAnalysis& analysis);
/// Those that fit a clause which may leave keys open. There is at least one.
std::vector<PartitionPtr> existing_partitions(const ast::PartitionSpec& spec, const Table& table,
                                              const DdlAnalysis& analysis);
/// The clause's pattern. If it names a single partition, that must exist.
PartitionPattern checked_pattern(const ast::PartitionSpec& spec, const Table& table,
                                 const DdlAnalysis& analysis);
/// Of the one partition that the clause must name, or of a table that has none.
ddl::RewriteFiles files_to_rewrite(const TablePtr& table, const ast::PartitionSpec& spec,
                                   const DdlAnalysis& analysis);
/// Those among `partitions` that pass the comparisons of a DROP PARTITION, which go by the keys' types.
std::vector<PartitionPtr> filter_partitions(std::vector<PartitionPtr> partitions,
                                            const ast::PartitionSpec& spec, const Table& table,
                                            const StatementContext& context);

}  // namespace hq
