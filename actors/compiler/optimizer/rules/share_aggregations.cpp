#include <fmt/core.h>

#include <optional>

#include "actors/compiler/optimizer/passes.hpp"
#include "actors/compiler/optimizer/plans/cloning.hpp"
#include "actors/compiler/optimizer/plans/editing.hpp"
#include "actors/compiler/optimizer/plans/properties.hpp"

namespace hq {
namespace {

/// What an operator does, apart from its expressions. Nothing for one that is never shared.
std::optional<std::string> label_of(const Plan& plan) {
  if (const auto* scan = plan.as<TableScan>(); scan != nullptr && !scan->sample) {
    std::string label = "scan " + scan->table->qualified_name();
    for (const ScanColumn& read : scan->reads) {
      label += fmt::format(" {}:{}", static_cast<int>(read.source), read.index);
    }
    for (const PartitionPtr& partition : scan->partitions) {
      for (const std::string& value : partition->values) {
        label += fmt::format(" {}/{}", value.size(), value);
      }
    }
    return label;
  }
  if (const auto* group = plan.as<GroupBy>()) {
    std::string label = "group";
    for (const AggregateCall& call : group->aggregates) {
      label += fmt::format(" {}/{}", call.function, call.arguments.size());
    }
    return label;
  }
  if (const auto* join = plan.as<Join>()) {
    return fmt::format("join {} {}", static_cast<int>(join->kind), join->conditions.size());
  }
  if (plan.as<Filter>() || plan.as<Select>()) {
    return plan.as<Filter>() ? "filter" : "select";
  }
  return std::nullopt;
}

/// Writes a tree as an expression, in which the columns are numbered as they come up.
class Signer {
 public:
  /// Equal for trees that give the same rows in the same columns. Null if the tree cannot be shared.
  ExprPtr sign(const Plan& plan) {
    const std::optional<std::string> label = label_of(plan);
    const std::vector<ExprPtr> expressions = expressions_of(plan);
    if (!label || !all_movable(expressions)) {
      return nullptr;
    }
    std::vector<ExprPtr> parts;
    for (const PlanPtr& input : plan.inputs) {
      if (!parts.emplace_back(sign(*input))) {
        return nullptr;
      }
    }
    if (const auto* scan = plan.as<TableScan>()) {
      for (const ScanColumn& read : scan->reads) {
        numbered(read.column);
      }
    }
    parts.push_back(make_bigint(static_cast<int64_t>(expressions.size())));
    for (const ExprPtr& expr : expressions) {
      parts.push_back(substitute(expr, numbers_));
    }
    for (const Column& column : plan.columns) {
      parts.push_back(numbered(column));
    }
    return make_test(*label, std::move(parts));
  }

 private:
  ExprPtr numbered(const Column& column) {
    const auto number = static_cast<ColumnId>(numbers_.size());
    return numbers_.try_emplace(column.id, make_column({number, "", column.type})).first->second;
  }

  Substitution numbers_;
};

struct Occurrences {
  size_t count = 0;
  /// Among the statement's shared plans.
  std::optional<size_t> place;
};

}  // namespace

void share_aggregations(Optimization& optimization) {
  StatementPlan& statement = optimization.statement();
  ExprMap<Occurrences> by_signature;
  std::unordered_map<const Plan*, Occurrences*> by_node;
  const std::vector<PlanPtr> trees = trees_of(statement);
  for (const PlanPtr& tree : trees) {
    for_each_node(*tree, [&](const Plan& node) {
      if (const ExprPtr signature = node.as<GroupBy>() ? Signer().sign(node) : nullptr) {
        Occurrences& occurrences = by_signature[signature];
        ++occurrences.count;
        by_node.emplace(&node, &occurrences);
      }
    });
  }
  if (by_signature.size() == by_node.size()) {
    return;
  }
  const PlanChange share = [&](const PlanPtr& node) {
    const auto found = by_node.find(node.get());
    if (found == by_node.end() || found->second->count < 2) {
      return change_inputs(node, share);
    }
    std::optional<size_t>& place = found->second->place;
    if (!place) {
      place = statement.shared.size();
      statement.shared.push_back({clone_plan(node, optimization)});
    }
    return make_plan(SharedRead{*place, node->columns, ids_of(statement.shared[*place].plan->columns)});
  };
  optimization.rewrite_trees(share);
  arrange_shared_plans(optimization);
}

}  // namespace hq
