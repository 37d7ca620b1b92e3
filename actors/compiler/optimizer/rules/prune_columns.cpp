#include "actors/compiler/optimizer/passes.hpp"
#include "actors/compiler/optimizer/plans/editing.hpp"
#include "actors/compiler/optimizer/plans/properties.hpp"
#include "core/overloaded.hpp"

namespace hq {
namespace {

std::vector<Column> only(std::vector<Column> columns, const ColumnSet& needed) {
  std::erase_if(columns, [&](const Column& column) { return !needed.contains(column.id); });
  return columns;
}

/// Keeps the items that stand at the places of needed columns.
template <class Item>
void keep_parallel(std::vector<Item>& items, std::span<const Column> columns, const ColumnSet& needed) {
  std::vector<Item> kept;
  for (size_t i = 0; i < items.size(); ++i) {
    if (needed.contains(columns[i].id)) {
      kept.push_back(std::move(items[i]));
    }
  }
  items = std::move(kept);
}

/// Removes what an operator computes for columns that are not needed.
void trim(LogicalOperator& op, const ColumnSet& needed) {
  const auto is_unneeded = [&](const auto& item) { return !needed.contains(item.column.id); };
  const auto trim_lists = [&](auto& lists, std::vector<Column>& columns) {
    for (auto& list : lists) {
      keep_parallel(list, columns, needed);
    }
    columns = only(std::move(columns), needed);
  };
  std::visit(Overloaded{
                 [&](TableScan& scan) {
                   const ColumnSet tested = columns_of(*make_and(scan.filters));
                   std::erase_if(scan.reads, [&](const ScanColumn& read) {
                     return is_unneeded(read) && !tested.contains(read.column.id);
                   });
                 },
                 [&](Values& values) {
                   keep_parallel(values.rows.columns, values.columns, needed);
                   values.columns = only(std::move(values.columns), needed);
                 },
                 [&](SharedRead& read) {
                   keep_parallel(read.sources, read.columns, needed);
                   read.columns = only(std::move(read.columns), needed);
                 },
                 [&](Select& select) { std::erase_if(select.projections, is_unneeded); },
                 [&](Window& window) { std::erase_if(window.calls, is_unneeded); },
                 [&](GroupBy& group) { std::erase_if(group.aggregates, is_unneeded); },
                 [&](Expand& expand) { trim_lists(expand.variants, expand.columns); },
                 [&](Union& all) { trim_lists(all.sources, all.columns); },
                 [](auto&) {},
             },
             op);
}

bool passes_input_on(const Plan& plan) {
  return plan.as<Filter>() || plan.as<Sort>() || plan.as<Limit>() || plan.as<Window>() ||
         plan.as<LateralView>() || plan.as<Join>();
}

/// Whether an operator adds no column that is needed, and leaves the rows as they are.
bool is_idle(const LogicalOperator& op, const ColumnSet& needed) {
  const auto* window = std::get_if<Window>(&op);
  const auto* join = std::get_if<Join>(&op);
  return (window && window->calls.empty()) || (join && join->mark && !needed.contains(join->mark->id));
}

class ColumnPruner {
 public:
  explicit ColumnPruner(size_t shared_plans) : needed_of_shared_(shared_plans) {}

  /// What the readers pruned so far need of a shared plan.
  const ColumnSet& needed_of_shared(size_t index) const { return needed_of_shared_[index]; }

  /// `plan` with just those of its columns that `wanted` names, in their order.
  PlanPtr prune_exactly(const PlanPtr& plan, const ColumnSet& wanted) {
    return with_output(prune(plan, wanted), only(plan->columns, wanted));
  }

  /// `plan` with at least those of its columns that `wanted` names.
  PlanPtr prune(const PlanPtr& plan, const ColumnSet& wanted) {
    std::vector<Column> output = only(plan->columns, wanted);
    const ColumnSet needed = id_set_of(output);
    LogicalOperator op = plan->op;
    trim(op, needed);
    if (is_idle(op, needed)) {
      return prune(plan->inputs.front(), needed);
    }
    if (const auto* group = std::get_if<GroupBy>(&op);
        group && group->keys.empty() && group->aggregates.empty()) {
      return make_single_row();
    }
    if (const auto* read = std::get_if<SharedRead>(&op)) {
      needed_of_shared_[read->index].insert(read->sources.begin(), read->sources.end());
    }
    std::vector<PlanPtr> inputs = prune_inputs(*plan, op, needed);
    if (plan->as<TableScan>() || plan->as<Join>() || plan->as<LateralView>()) {
      return make_narrow_plan(std::move(op), std::move(inputs), std::move(output));
    }
    return make_plan(std::move(op), std::move(inputs));
  }

 private:
  std::vector<PlanPtr> prune_inputs(const Plan& plan, LogicalOperator& trimmed, const ColumnSet& needed) {
    std::vector<PlanPtr> inputs = plan.inputs;
    if (const auto* all = std::get_if<Union>(&trimmed)) {
      for (size_t i = 0; i < inputs.size(); ++i) {
        inputs[i] = prune(inputs[i], {all->sources[i].begin(), all->sources[i].end()});
      }
      return inputs;
    }
    ColumnSet read = passes_input_on(plan) ? needed : ColumnSet();
    for_each_expr(trimmed, [&](ExprPtr& expr) { collect_columns(*expr, read); });
    const auto* join = plan.as<Join>();
    // These hold their input in memory, so it must not bring what only a filter below has needed.
    const bool holds_rows = join || plan.as<Sort>() || plan.as<Window>();
    for (size_t i = inputs.size(); i-- > 0;) {
      inputs[i] = prune(inputs[i], read);
      if (holds_rows) {
        inputs[i] = with_output(inputs[i], only(inputs[i]->columns, read));
      }
      if (join && join->correlated && i == 1) {
        read.merge(outer_columns(*inputs[i]));
      }
    }
    return inputs;
  }

  std::vector<ColumnSet> needed_of_shared_;
};

}  // namespace

void prune_columns(Optimization& optimization) {
  StatementPlan& statement = optimization.statement();
  ColumnPruner pruner(statement.shared.size());
  if (statement.result) {
    statement.result = pruner.prune_exactly(statement.result, id_set_of(statement.result->columns));
  }
  for (PlanPtr& sink : statement.sinks) {
    sink = pruner.prune(sink, {});
  }
  for (size_t i = statement.shared.size(); i-- > 0;) {
    statement.shared[i].plan = pruner.prune_exactly(statement.shared[i].plan, pruner.needed_of_shared(i));
  }
  // Pruning may have taken a shared plan's last reader.
  arrange_shared_plans(optimization);
}

}  // namespace hq
