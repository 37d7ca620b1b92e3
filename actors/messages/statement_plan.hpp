#pragma once

#include <memory>
#include <vector>

#include "actors/messages/logical_plan.hpp"

namespace hq {

struct DdlWork;

/// A plan with several readers. It may read those before it in the list.
struct SharedPlan {
  PlanPtr plan;
  /// The FROM clause of a multi-insert, which each root reads exactly once, so that its rows can flow to all
  /// readers as they are made. The rows of any other shared plan are kept in memory.
  bool streamed = false;
};

enum class ExplainMode : uint8_t { none, logical, stages, analyze };

/// What the analyzer makes of a statement, and the optimizer improves. It has a result, or sinks, or DDL
/// work, or, when there is nothing to do, none of them.
struct StatementPlan {
  /// A query. Its columns are those of `result_fields`, in order.
  PlanPtr result;
  /// Each a FileSink.
  std::vector<PlanPtr> sinks;
  std::shared_ptr<const DdlWork> ddl;
  std::vector<SharedPlan> shared;
  /// The names and types of what the statement returns, for DDL too.
  std::vector<Field> result_fields;
  ExplainMode explain = ExplainMode::none;
  /// Above every id in use.
  ColumnId next_column_id = 0;
};

using StatementPlanPtr = std::shared_ptr<const StatementPlan>;

}  // namespace hq
