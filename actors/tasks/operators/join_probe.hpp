#pragma once

#include "actors/tasks/operators/join_matcher.hpp"
#include "actors/tasks/operators/operator.hpp"

namespace hq {

/// Joins its input, which has the columns of the probe side, with a built table, and keeps its order.
OperatorPtr make_join_probe(const JoinTable& table, Operator& next, const StatementContext& context);

/// The build rows that a join gives once every probe is done: those without a match, or for a semi join
/// those with one.
class BuildOutput {
 public:
  BuildOutput(const JoinTable& table, const StatementContext& context);

  /// Those among `count` rows from `begin` on.
  Batch among(size_t begin, size_t count);

 private:
  std::vector<uint8_t> matched_among(size_t begin, size_t count);

  const JoinTable& table_;
  JoinMatcher matcher_;
  PairedColumns output_;
};

}  // namespace hq
