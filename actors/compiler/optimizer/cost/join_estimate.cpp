#include "actors/compiler/optimizer/cost/join_estimate.hpp"

#include <algorithm>

namespace hq {
namespace {

/// An anti join is written because some rows have no match, even where the domains say that all have one.
constexpr double min_unmatched_share = 0.1;

ColumnSet columns_with_domains(const Estimate& estimate) {
  ColumnSet columns;
  for (const auto& [column, domain] : estimate.domains) {
    columns.insert(column);
  }
  return columns;
}

struct Matches {
  /// The pairs of rows that match.
  Estimate pairs;
  /// The share of left rows that are in some pair.
  double left_share = 1;
};

Matches estimate_matches(const Join& join, const Estimate& left, const Estimate& right) {
  const ColumnSet left_columns = columns_with_domains(left);
  const ColumnSet right_columns = columns_with_domains(right);
  Matches matches{{left.rows * right.rows, left.domains}};
  Estimate& pairs = matches.pairs;
  pairs.domains.insert(right.domains.begin(), right.domains.end());
  double combinations = 1;
  double widest = 1;
  double residual_share = 1;
  for (const ExprPtr& condition : join.conditions) {
    const std::optional<JoinKey> key = as_join_key(*condition, left_columns, right_columns);
    if (!key) {
      residual_share *= pairs.selectivity(*condition);
      continue;
    }
    const double left_domain = left.domain_of(*key->left);
    const double right_domain = right.domain_of(*key->right);
    combinations *= std::max(left_domain, right_domain);
    widest = std::max({widest, left_domain, right_domain});
    matches.left_share = std::min(matches.left_share, right_domain / left_domain);
    for (const ExprPtr& side : {key->left, key->right}) {
      if (side->is_column() && (join.kind == JoinKind::inner || join.kind == JoinKind::semi)) {
        pairs.domains[side->column] = std::min(left_domain, right_domain);
      }
    }
  }
  // The parts of a compound key are seldom independent: there are no more combinations than rows.
  pairs.rows *= residual_share / std::min(combinations, std::max({widest, left.rows, right.rows}));
  matches.left_share = std::min(matches.left_share, pairs.rows / std::max(1.0, left.rows));
  return matches;
}

}  // namespace

Estimate estimate_join(const Join& join, const Estimate& left, const Estimate& right) {
  auto [output, left_share] = estimate_matches(join, left, right);
  switch (join.kind) {
    case JoinKind::inner:
      break;
    case JoinKind::left_outer:
      output.rows = std::max(output.rows, left.rows);
      break;
    case JoinKind::right_outer:
      output.rows = std::max(output.rows, right.rows);
      break;
    case JoinKind::full_outer:
      output.rows = std::max({output.rows, left.rows, right.rows});
      break;
    case JoinKind::semi:
      output.rows = left.rows * left_share;
      break;
    case JoinKind::anti:
      output.rows = left.rows * std::max(min_unmatched_share, 1 - left_share);
      break;
    case JoinKind::mark:
    case JoinKind::single:
      output.rows = left.rows;
      break;
  }
  output.rows = std::max(output.rows, std::min({1.0, left.rows, right.rows}));
  return output;
}

}  // namespace hq
