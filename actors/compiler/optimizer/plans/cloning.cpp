#include "actors/compiler/optimizer/plans/cloning.hpp"

#include "actors/compiler/optimizer/plans/editing.hpp"
#include "core/overloaded.hpp"

namespace hq {
namespace {

/// Visits the columns that an operator introduces.
void for_each_definition(LogicalOperator& op, const std::function<void(Column&)>& visit) {
  const auto each = [&](std::vector<Column>& columns) { std::ranges::for_each(columns, visit); };
  const auto each_of = [&](auto& items) {
    for (auto& item : items) {
      visit(item.column);
    }
  };
  std::visit(Overloaded{
                 [&](TableScan& scan) { each_of(scan.reads); },
                 [&](Values& values) { each(values.columns); },
                 [&](SharedRead& read) { each(read.columns); },
                 [&](Select& select) { each_of(select.projections); },
                 [&](Expand& expand) { each(expand.columns); },
                 [&](LateralView& view) { each(view.generated); },
                 [&](Window& window) { each_of(window.calls); },
                 [&](Script& script) { each(script.columns); },
                 [&](GroupBy& group) {
                   each_of(group.keys);
                   each_of(group.aggregates);
                 },
                 [&](Join& join) {
                   if (join.mark) {
                     visit(*join.mark);
                   }
                 },
                 [&](Union& all) { each(all.columns); },
                 [](Filter&) {},
                 [](Sort&) {},
                 [](Limit&) {},
                 [](FileSink&) {},
             },
             op);
}

class Cloner {
 public:
  explicit Cloner(Optimization& optimization) : optimization_(optimization) {}

  PlanPtr clone(const Plan& plan) {
    std::vector<PlanPtr> inputs;
    for (const PlanPtr& input : plan.inputs) {
      inputs.push_back(clone(*input));
    }
    LogicalOperator op = plan.op;
    for_each_definition(op, [&](Column& column) { column.id = define(column); });
    for_each_expr(op, [&](ExprPtr& expr) { expr = substitute(expr, copies_); });
    if (auto* all = std::get_if<Union>(&op)) {
      for (std::vector<ColumnId>& sources : all->sources) {
        for (ColumnId& source : sources) {
          source = copies_.at(source)->column;
        }
      }
    }
    std::vector<Column> columns = plan.columns;
    for (Column& column : columns) {
      column.id = copies_.at(column.id)->column;
    }
    return make_narrow_plan(std::move(op), std::move(inputs), std::move(columns));
  }

 private:
  ColumnId define(const Column& column) {
    ExprPtr& copy = copies_[column.id];
    if (!copy) {
      copy = make_column(optimization_.new_column(column.name, column.type));
    }
    return copy->column;
  }

  Optimization& optimization_;
  Substitution copies_;
};

}  // namespace

PlanPtr clone_plan(const PlanPtr& plan, Optimization& optimization) {
  return Cloner(optimization).clone(*plan);
}

std::vector<Column> clone_columns(std::span<const Column> columns, Optimization& optimization) {
  std::vector<Column> copies;
  for (const Column& column : columns) {
    copies.push_back(optimization.new_column(column.name, column.type));
  }
  return copies;
}

}  // namespace hq
