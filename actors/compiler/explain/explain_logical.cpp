#include <fmt/core.h>

#include "actors/compiler/explain/explain.hpp"
#include "actors/compiler/explain/operator_text.hpp"
#include "actors/messages/ddl_work.hpp"
#include "core/overloaded.hpp"

namespace hq {
namespace {

OperatorText describe_scan(const TableScan& scan) {
  OperatorText text = describe(scan);
  if (!scan.filters.empty()) {
    text.push_back("filterExpr: " + typed_list(std::vector{make_and(scan.filters)}));
  }
  return text;
}

OperatorText describe_join(const Join& join, const Plan& plan) {
  OperatorText text = {"Join Operator", "condition map: " + join_title(join.kind)};
  if (!join.conditions.empty()) {
    text.push_back("conditions: " + typed_list(join.conditions));
  }
  if (join.membership) {
    text.push_back("membership: " + typed_list(std::vector{join.membership}));
  }
  append(text, {fmt::format("build side: {}", join.build_left ? 0 : 1), output_names(plan.columns)});
  return text;
}

OperatorText describe_sort(const Sort& sort) {
  OperatorText text = {sort.total ? "Order By Operator" : "Sort By Operator"};
  if (!sort.keys.empty()) {
    append(text, sort_lines(sort.keys));
  }
  if (!sort.distribute_by.empty()) {
    text.push_back("distribute by: " + typed_list(sort.distribute_by));
  }
  return text;
}

void add_tree(Outline& outline, size_t depth, const Plan& plan) {
  OperatorText text = std::visit(Overloaded{
                                     [](const TableScan& scan) { return describe_scan(scan); },
                                     [&](const Join& join) { return describe_join(join, plan); },
                                     [](const Sort& sort) { return describe_sort(sort); },
                                     [](const Union&) { return OperatorText{"Union"}; },
                                     [](const SharedRead& read) {
                                       return OperatorText{fmt::format("Read of shared plan {}", read.index)};
                                     },
                                     [](const auto& op) { return describe(op); },
                                 },
                                 plan.op);
  text.push_back(statistics_line(plan.rows, plan.columns));
  outline.add(depth, text);
  for (const PlanPtr& input : plan.inputs) {
    add_tree(outline, depth + 1, *input);
  }
}

}  // namespace

std::vector<std::string> explain_logical(const StatementPlan& plan) {
  Outline outline;
  for (size_t index = 0; index < plan.shared.size(); ++index) {
    if (const PlanPtr& shared = plan.shared[index].plan) {
      outline.add(0, fmt::format("SHARED PLAN {}:", index));
      add_tree(outline, 1, *shared);
    }
  }
  outline.add(0, "LOGICAL PLAN:");
  for (const PlanPtr& root : plan.result ? std::vector{plan.result} : plan.sinks) {
    add_tree(outline, 1, *root);
  }
  if (plan.ddl) {
    for (const std::string& line : explain_ddl(*plan.ddl)) {
      outline.add(1, line);
    }
  }
  return outline.finish();
}

}  // namespace hq
