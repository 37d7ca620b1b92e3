#include "actors/compiler/physical/join_planning.hpp"

#include <utility>

#include "actors/messages/memory_shares.hpp"
#include "core/error.hpp"

namespace hq {
namespace {

/// A map join is chosen unseen when it would still fit if the estimate were this many times too low.
constexpr double estimate_margin = 64;
constexpr double guessed_column_bytes = 16;

void add_key(JoinShape& shape, const JoinKey& key) {
  shape.keys[build_side].push_back(shape.join.build_left ? key.left : key.right);
  shape.keys[probe_side].push_back(shape.join.build_left ? key.right : key.left);
  shape.join.null_safe.push_back(key.null_safe);
}

}  // namespace

JoinShape shape_join(const Plan& plan) {
  const Join& join = *plan.as<Join>();
  if (join.correlated) {
    throw internal_error("A correlated subquery reached the task compiler");
  }
  JoinShape shape{{.kind = join.kind,
                   .build_left = join.build_left,
                   .membership = join.membership,
                   .mark = join.mark,
                   .output = plan.columns}};
  const ColumnSet left = id_set_of(plan.inputs[0]->columns);
  const ColumnSet right = id_set_of(plan.inputs[1]->columns);
  std::vector<ExprPtr> residual;
  for (const ExprPtr& condition : join.conditions) {
    if (const auto key = as_join_key(*condition, left, right)) {
      add_key(shape, *key);
    } else {
      residual.push_back(condition);
    }
  }
  if (!residual.empty()) {
    shape.join.residual = make_and(std::move(residual));
  }
  if (join.membership && join.conditions.empty()) {
    if (const auto key = as_join_key(*join.membership, left, right)) {
      add_key(shape, *key);
      shape.join.null_aware = !key->null_safe;
      shape.join.membership = nullptr;
    }
  }
  return shape;
}

ExchangePlan::Kind choose_join_exchange(const JoinShape& shape, const Plan& build,
                                        const StatementContext& context) {
  // These need all of the build side for each probe row, so partitions do not help.
  if (shape.keys[build_side].empty() || shape.join.null_aware) {
    return ExchangePlan::Kind::hash_table;
  }
  if (!context.settings.boolean("hive.auto.convert.join")) {
    return ExchangePlan::Kind::shuffle;
  }
  const double bytes = build.rows * static_cast<double>(build.columns.size()) * guessed_column_bytes;
  const bool surely_fits = bytes * estimate_margin < static_cast<double>(most_map_join_bytes(context));
  return surely_fits ? ExchangePlan::Kind::hash_table : ExchangePlan::Kind::conditional;
}

}  // namespace hq
