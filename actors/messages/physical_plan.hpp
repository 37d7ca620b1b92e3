#pragma once

#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "actors/messages/logical_plan.hpp"
#include "core/sort_key.hpp"

namespace hq {

/// The place in `TaskDag::exchanges` of the rows that one stage leaves for another.
using ExchangeId = size_t;

/// Drops scanned rows whose column is not among the values of one key of a map join's hash table.
struct JoinFilterUse {
  Column column;
  ExchangeId table = 0;
  size_t key = 0;
};

struct PhysicalScan {
  TableScan scan;
  std::vector<JoinFilterUse> join_filters;
};

/// Reads a shuffle, one partition a split, or a buffer, one block a split.
struct ExchangeRead {
  ExchangeId exchange = 0;
};

/// Writes one side of an exchange: a ReduceSink, a HashTableSink or a buffer, as the exchange's kind says.
struct ExchangeSink {
  ExchangeId exchange = 0;
  size_t side = 0;
};

/// Probes the hash table of an exchange with its input.
struct MapJoin {
  ExchangeId exchange = 0;
};

/// Joins the two sides of a shuffle, one partition a split.
struct ShuffleJoin {
  ExchangeId exchange = 0;
};

struct PhysicalGroupBy {
  enum class Mode : uint8_t {
    /// Rows to partial states, possibly several a group.
    hash,
    /// Keys, then partial states, to results. Each split holds whole groups.
    merge_partial,
    /// Rows to results. Each split holds whole groups.
    complete,
  };
  Mode mode = Mode::hash;
  GroupBy group_by;
};

/// Sorts each split.
struct SplitSort {
  std::vector<SortKey> keys;
  /// Rows after these are dropped.
  std::optional<uint64_t> limit;
  /// Takes all of a task's splits as one: the top-N in front of a shuffle.
  bool across_splits = false;
};

/// Its inputs have its columns.
struct UnionAll {};

/// Hands rows to the caller.
struct ListSink {};

using PhysicalOperator = std::variant<PhysicalScan, Values, ExchangeRead, ShuffleJoin, Filter, Select, Expand,
                                      LateralView, Window, Script, Limit, PhysicalGroupBy, SplitSort, MapJoin,
                                      UnionAll, ExchangeSink, FileSink, ListSink>;

struct PhysicalNode;
using PhysicalPtr = std::shared_ptr<const PhysicalNode>;

/// An operator of a task. Its inputs are in the same task; a node without any is a source.
struct PhysicalNode {
  PhysicalOperator op;
  std::vector<PhysicalPtr> inputs;
  std::vector<Column> columns;
  double rows = 0;

  template <class Operator>
  const Operator* as() const {
    return std::get_if<Operator>(&op);
  }
};

/// The sides of a join's exchange.
constexpr size_t build_side = 0;
constexpr size_t probe_side = 1;

/// How a join runs. Its keys are those of its exchange's sides.
struct HashJoin {
  JoinKind kind = JoinKind::inner;
  bool build_left = false;
  /// One a key: whether NULL matches NULL.
  std::vector<bool> null_safe;
  /// What a match needs besides equal keys; may be null.
  ExprPtr residual;
  /// As in `Join`.
  ExprPtr membership;
  /// A mark join whose membership test is its only key.
  bool null_aware = false;
  std::optional<Column> mark;
  std::vector<Column> output;

  /// Whether rows without a match come out with NULLs for the other side.
  bool keeps_unmatched(size_t side) const {
    const bool left = (side == build_side) == build_left;
    return kind == JoinKind::full_outer ||
           (left ? kind == JoinKind::left_outer || kind == JoinKind::single : kind == JoinKind::right_outer);
  }
  /// Whether a probe row without a match has no effect.
  bool drops_unmatched_probes() const {
    const bool reports_them = kind == JoinKind::mark || (kind == JoinKind::anti && !build_left);
    return !reports_them && !keeps_unmatched(probe_side);
  }
  /// Whether some rows come out only after the last probe.
  bool has_build_output() const {
    return keeps_unmatched(build_side) || (build_left && (kind == JoinKind::semi || kind == JoinKind::anti));
  }
};

struct ExchangeSide {
  std::vector<Column> columns;
  /// Some of the columns. A shuffle without keys has one partition.
  std::vector<Column> keys;
};

struct ExchangePlan {
  enum class Kind : uint8_t {
    shuffle,
    /// The build side of a map join.
    hash_table,
    /// A hash table or, if the build side turns out too large, a shuffle.
    conditional,
    /// A query's result, or rows with several readers.
    buffer,
  };
  Kind kind = Kind::shuffle;
  std::vector<ExchangeSide> sides;
  std::optional<HashJoin> join;
  /// The keys that scans filter by.
  std::vector<size_t> filter_keys;
  /// For a shuffle whose partitions are the ranges of a total order: one a key.
  std::vector<SortOrder> range_order;
};

}  // namespace hq
