#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "actors/messages/physical_plan.hpp"

namespace hq {

struct DdlWork;
class FileSnapshot;
struct OperatorProfile;
struct StageProfile;

/// Operators that a task runs together by direct calls. Several sources can meet in a union, and a
/// multi-insert forks towards several sinks.
struct Work {
  /// Each after its inputs.
  std::vector<PhysicalPtr> nodes;

  std::vector<const PhysicalNode*> sources() const;
  /// For rows, for a hash table or for a join filter.
  std::set<ExchangeId> exchanges_read() const;
  std::vector<ExchangeId> exchanges_written() const;
};

/// For each node of a work, the nodes that read it.
using Consumers = std::unordered_map<const PhysicalNode*, std::vector<const PhysicalNode*>>;
Consumers consumers_in(const Work& work);

enum class StageKind : uint8_t {
  map_reduce,
  /// Map tasks that only fill a hash table.
  local_work,
  /// Chooses between map join and shuffle join, and builds the hash table for the first.
  conditional,
  move,
  ddl,
  fetch,
};

struct Stage {
  StageKind kind = StageKind::map_reduce;
  /// Places in `TaskDag::stages`, all before this one.
  std::vector<size_t> dependencies;
  /// These run side by side.
  std::vector<Work> map;
  /// At most one, which runs after them.
  std::vector<Work> reduce;
  /// The hash tables to build at the end.
  std::vector<ExchangeId> hash_tables;
};

std::vector<const TableScan*> scans_of(const Stage& stage);

/// A line of a plan as text. With a node, the line is completed by that operator's measurements.
struct ReportLine {
  std::string text;
  const PhysicalNode* node = nullptr;
};

/// Fills in the figures of an operator.
using MeasureOperator = std::function<void(const PhysicalNode&, OperatorProfile&)>;

/// All that is needed to run a statement, as plain data. A fetch stage, if there is one, is the last. Its
/// work is its only map work; without any, it returns what the DDL stage gave.
struct TaskDag {
  std::vector<Stage> stages;
  std::vector<ExchangePlan> exchanges;
  /// What the move stage publishes.
  std::vector<Destination> destinations;
  std::shared_ptr<const DdlWork> ddl;
  std::vector<Field> result_fields;
  /// Under EXPLAIN ANALYZE: what is returned in place of any rows.
  std::vector<ReportLine> report;
  /// The files that the scans read. The driver lists them once it holds the statement's locks.
  std::shared_ptr<const FileSnapshot> files;
  /// Names the stages and operators for a profile, which few statements are asked for. May be null.
  std::vector<StageProfile> (*describe_stages)(const TaskDag&, const MeasureOperator&) = nullptr;
};

using TaskDagPtr = std::shared_ptr<const TaskDag>;

}  // namespace hq
