#pragma once

#include <map>
#include <unordered_map>

#include "actors/compiler/optimizer/cost/sampled_columns.hpp"
#include "actors/compiler/optimizer/cost/table_profile.hpp"
#include "actors/messages/statement_plan.hpp"

namespace hq {

/// Estimates the output of plans from samples of their tables. It samples each table once, on first use.
class Estimator {
 public:
  /// It chooses the columns to sample by the statement as it is now. `statement` outlives it.
  Estimator(const StatementPlan& statement, const StatementContext& context);

  /// Valid as long as the estimator.
  const Estimate& estimate(const PlanPtr& plan);
  /// The rows before the scan's filters.
  double stored_rows(const TableScan& scan) { return profile_of(scan).stored_rows(scan); }
  /// Whether there are so few rows that no choice of plan makes a difference in time.
  bool is_small(const PlanPtr& plan);

 private:
  TableProfile& profile_of(const TableScan& scan);
  Estimate compute(const Plan& plan);

  const StatementPlan& statement_;
  double max_small_rows_;
  /// Keeps from the user the warnings that sampled rows cause.
  StatementContext quiet_context_;
  SampledColumns sampled_columns_;
  /// By the table's qualified name and the partitions read.
  std::map<std::pair<std::string, std::vector<PartitionPtr>>, TableProfile> profiles_;
  std::unordered_map<PlanPtr, Estimate> estimates_;
};

}  // namespace hq
