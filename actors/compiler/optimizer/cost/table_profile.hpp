#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "actors/compiler/optimizer/cost/column_profile.hpp"
#include "actors/compiler/optimizer/cost/estimate.hpp"
#include "actors/messages/storage_operators.hpp"

namespace hq {

/// What a sample of the files tells of a table, or of some of its partitions.
class TableProfile {
 public:
  /// `columns` are places among the table's. Files that cannot be read are left for the scan to report.
  /// `context` outlives the profile.
  TableProfile(const TableScan& scan, const std::set<size_t>& columns, const StatementContext& context);

  /// These take a scan of the same table and partitions.
  double stored_rows(const TableScan& scan) const;
  Estimate estimate(const TableScan& scan);

 private:
  /// For each sampled row, whether it meets some conditions.
  using Hits = std::vector<bool>;

  void take_sample(const TableScan& scan, const std::set<size_t>& columns);
  Estimate unfiltered(const TableScan& scan) const;
  /// Null if the sample cannot tell.
  const Hits* hits_of(const TableScan& scan, const ExprPtr& condition);
  double share_of(const Hits& hits, double guess) const;

  const StatementContext& context_;
  double rows_ = 0;
  double bytes_ = 0;
  size_t sampled_rows_ = 0;
  bool complete_ = false;
  std::map<size_t, ColumnProfile> columns_;
  std::unordered_map<ExprPtr, Hits> hits_;
};

}  // namespace hq
