#include "actors/compiler/physical/task_compiler.hpp"

#include <utility>

#include "actors/compiler/explain/explain.hpp"
#include "actors/compiler/physical/physical_planner.hpp"
#include "actors/compiler/physical/stages.hpp"
#include "core/vector_builder.hpp"

namespace hq {
namespace {

/// Adds a stage that waits for every stage that nothing else waits for.
void add_last_stage(TaskDag& dag, Stage stage) {
  std::vector<bool> awaited(dag.stages.size());
  for (const Stage& earlier : dag.stages) {
    for (const size_t dependency : earlier.dependencies) {
      awaited[dependency] = true;
    }
  }
  for (size_t earlier = 0; earlier < awaited.size(); ++earlier) {
    if (!awaited[earlier]) {
      stage.dependencies.push_back(earlier);
    }
  }
  dag.stages.push_back(std::move(stage));
}

TaskDag compile_for_running(const StatementPlan& plan, const StatementContext& context) {
  TaskDag dag{.ddl = plan.ddl, .result_fields = plan.result_fields, .describe_stages = explain_for_profile};
  PhysicalPlan physical = plan_physically(plan, context);
  dag.exchanges = std::move(physical.exchanges);
  dag.stages = cut_into_stages(physical.sinks, dag.exchanges);
  for (const PlanPtr& sink : plan.sinks) {
    dag.destinations.push_back(sink->as<FileSink>()->destination);
  }
  if (!plan.sinks.empty()) {
    add_last_stage(dag, {.kind = StageKind::move});
  }
  if (plan.ddl) {
    add_last_stage(dag, {.kind = StageKind::ddl});
  }
  if (physical.fetch) {
    add_last_stage(dag, {.kind = StageKind::fetch, .map = works_of({&physical.fetch, 1})});
  } else if (plan.ddl && !plan.result_fields.empty()) {
    add_last_stage(dag, {.kind = StageKind::fetch});
  }
  return dag;
}

StatementPlan query_of_lines(const std::vector<std::string>& lines) {
  const Column column{0, "Explain", TypeKind::string};
  VectorBuilder text(column.type);
  for (const std::string& line : lines) {
    text.add_string(line);
  }
  return {.result = make_plan(Values{{column}, Batch{{text.finish()}, lines.size()}}),
          .result_fields = {{column.name, column.type}},
          .next_column_id = 1};
}

}  // namespace

TaskDag compile_tasks(const StatementPlan& plan, const StatementContext& context) {
  if (plan.explain == ExplainMode::none) {
    return compile_for_running(plan, context);
  }
  if (plan.explain == ExplainMode::analyze) {
    TaskDag dag = compile_for_running(plan, context);
    dag.report = explain_for_measuring(dag);
    dag.result_fields = query_of_lines({}).result_fields;
    return dag;
  }
  const std::vector<std::string> lines = plan.explain == ExplainMode::logical
                                             ? explain_logical(plan)
                                             : explain_stages(compile_for_running(plan, context));
  return compile_for_running(query_of_lines(lines), context);
}

}  // namespace hq
