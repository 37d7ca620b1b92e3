#pragma once

#include <unordered_map>

#include "actors/compiler/optimizer/expressions/analysis.hpp"

namespace hq {

/// What is expected of a plan's output.
struct Estimate {
  double rows = 1;
  /// How many different values each column draws from. Rows that are dropped for the sake of other columns
  /// leave it as it is, so it may be above `rows`. A column that is missing is taken to be unique.
  std::unordered_map<ColumnId, double> domains;

  /// At least 1.
  double domain_of(const Expr& expr) const;
  /// The share of rows that meet a condition, judged by its form and the domains.
  double selectivity(const Expr& condition) const;
  /// Keeps the rows that meet `condition`.
  void filter(const Expr& condition);
};

}  // namespace hq
