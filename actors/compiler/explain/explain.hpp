#pragma once

#include <string>
#include <vector>

#include "actors/messages/statement_plan.hpp"
#include "actors/messages/task_dag.hpp"

namespace hq {

/// The lines of EXPLAIN LOGICAL: each operator above its inputs.
std::vector<std::string> explain_logical(const StatementPlan& plan);

/// The lines of EXPLAIN, in Hive's form: each operator above its readers.
std::vector<std::string> explain_stages(const TaskDag& dag);
/// The same, with a line for the measurements of each operator.
std::vector<ReportLine> explain_for_measuring(const TaskDag& dag);
/// The stages and operators of EXPLAIN as data. It has each operator once, and those that read a shuffle too.
std::vector<StageProfile> explain_for_profile(const TaskDag& dag, const MeasureOperator& measure);

}  // namespace hq
