#include "actors/compiler/physical/join_filters.hpp"

#include <algorithm>
#include <optional>

#include "core/overloaded.hpp"

namespace hq {
namespace {

using Origin = std::optional<ColumnId>;

Origin bare_column(const ExprPtr& expr) {
  return expr->is_column() ? Origin(expr->column) : Origin();
}

Origin projected_from(const std::vector<Projection>& projections, ColumnId id) {
  const auto found = std::ranges::find(projections, id, [](const Projection& p) { return p.column.id; });
  return found == projections.end() ? Origin() : bare_column(found->expr);
}

const Column* find_column(const std::vector<Column>& columns, ColumnId id) {
  const auto found = std::ranges::find(columns, id, &Column::id);
  return found == columns.end() ? nullptr : &*found;
}

/// The column itself or, on the other side, one that the join says is equal: the partners of a dropped row
/// can only make rows that are dropped too.
Origin joined_from(const Join& join, const Plan& input, ColumnId id) {
  if (find_column(input.columns, id) != nullptr) {
    return id;
  }
  for (const ExprPtr& condition : join.conditions) {
    if (!condition->is_call("=")) {
      continue;
    }
    for (const size_t side : {0, 1}) {
      const Origin other = bare_column(condition->arguments[1 - side]);
      if (bare_column(condition->arguments[side]) == id && other &&
          find_column(input.columns, *other) != nullptr) {
        return other;
      }
    }
  }
  return {};
}

Origin origin_of(const Plan& plan, size_t input, ColumnId id) {
  return std::visit(Overloaded{
                        [&](const Filter&) { return Origin(id); },
                        [&](const LateralView&) { return Origin(id); },
                        [&](const Select& select) { return projected_from(select.projections, id); },
                        [&](const GroupBy& group_by) { return projected_from(group_by.keys, id); },
                        [&](const Join& join) { return joined_from(join, *plan.inputs[input], id); },
                        [&](const Window& window) {
                          const auto is_it = [id](const ExprPtr& key) { return bare_column(key) == id; };
                          return std::ranges::any_of(window.partition_by, is_it) ? Origin(id) : Origin();
                        },
                        [&](const Union& all) {
                          const Column* column = find_column(all.columns, id);
                          return column == nullptr ? Origin()
                                                   : Origin(all.sources[input][column - all.columns.data()]);
                        },
                        [](const auto&) { return Origin(); },
                    },
                    plan.op);
}

}  // namespace

JoinFilterUses filters_for_input(const Plan& plan, size_t input, const JoinFilterUses& filters) {
  JoinFilterUses passed;
  for (const JoinFilterUse& filter : filters) {
    const Origin origin = origin_of(plan, input, filter.column.id);
    if (const Column* column = origin ? find_column(plan.inputs[input]->columns, *origin) : nullptr) {
      passed.push_back({*column, filter.table, filter.key});
    }
  }
  return passed;
}

}  // namespace hq
