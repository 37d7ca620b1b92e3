#pragma once

#include <tuple>

#include "actors/messages/row_changes.hpp"
#include "actors/tasks/cluster/messages.hpp"

// The structs that travel to workers, member by member. One that gains a member stops the build until its
// count here is raised, so that no member stays behind unnoticed.
namespace hq {

template <class Struct, class... Listed>
constexpr bool is_one_of = (std::is_same_v<Struct, Listed> || ...);

/// References to all members of `value`.
template <class Given, class Struct = std::remove_const_t<Given>>
auto members_of(Given& value) {
  if constexpr (is_one_of<Struct, UnionAll, ListSink>) {
    return std::tie();
  } else if constexpr (is_one_of<Struct, Work, Filter, Select, ExchangeRead, MapJoin, ShuffleJoin>) {
    auto& [a] = value;
    return std::tie(a);
  } else if constexpr (is_one_of<Struct, Field, Projection, Expand, FrameBound, Limit, GroupBy, Sample,
                                 PhysicalScan, ExchangeSink, PhysicalGroupBy, ExchangeSide, SortOrder,
                                 SortColumn, SourceRange>) {
    auto& [a, b] = value;
    return std::tie(a, b);
  } else if constexpr (is_one_of<Struct, Column, SortKey, Window, ScanColumn, JoinFilterUse, SplitSort,
                                 TableColumn, Bucketing, Skew, TaskPlan, AttemptFiles>) {
    auto& [a, b, c] = value;
    return std::tie(a, b, c);
  } else if constexpr (is_one_of<Struct, LateralView, AggregateCall, FileSink, PhysicalNode, Partition,
                                 StorageFormat, Split, RunOutput, OperatorFigures, TaskFailure>) {
    auto& [a, b, c, d] = value;
    return std::tie(a, b, c, d);
  } else if constexpr (is_one_of<Struct, Script, ExchangePlan, StorageDescriptor, RowChanges, FileStatus,
                                 FileRange, Warning, TaskReport>) {
    auto& [a, b, c, d, e] = value;
    return std::tie(a, b, c, d, e);
  } else if constexpr (is_one_of<Struct, Destination>) {
    auto& [a, b, c, d, e, f] = value;
    return std::tie(a, b, c, d, e, f);
  } else if constexpr (is_one_of<Struct, WindowCall, TableScan, RunPlan, ShippedContext>) {
    auto& [a, b, c, d, e, f, g] = value;
    return std::tie(a, b, c, d, e, f, g);
  } else if constexpr (is_one_of<Struct, HashJoin>) {
    auto& [a, b, c, d, e, f, g, h] = value;
    return std::tie(a, b, c, d, e, f, g, h);
  } else {
    // Owners, grants and views concern only the compiler, which also turns constraints into expressions.
    static_assert(std::is_same_v<Struct, Table>, "This struct is not listed");
    return std::tie(value.database, value.name, value.kind, value.temporary, value.storage,
                    value.partition_keys, value.properties);
  }
}

}  // namespace hq
