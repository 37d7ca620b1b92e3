#include "actors/tasks/scan/scan_filters.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "actors/tasks/scan/split_columns.hpp"

namespace hq {
namespace {

/// A join filter that passes more than this saves less than it costs: the join drops those rows anyway.
constexpr double useless_pass_rate = 0.85;
/// It is tried again after this many batches, since files are often ordered by the key.
constexpr size_t rest_batches = 32;
/// How much of the pass rate the latest batch makes up.
constexpr double latest_weight = 0.25;

double decoding_cost(const ScanColumn& read) {
  if (is_constant_in_file(read)) {
    return 0;
  }
  const Type& type = read.column.type;
  return !type.is_primitive() ? 20 : type.storage() == Storage::int64 || type.is_text() ? 1 : 4;
}

double evaluation_cost(const Expr& expr) {
  constexpr std::array<std::string_view, 16> cheap = {"and", "or", "not", "=",   "<>",     "<",
                                                      "<=",  ">",  ">=",  "in",  "isnull", "isnotnull",
                                                      "+",   "-",  "*",   "cast"};
  if (expr.kind != ExprKind::call) {
    return 0;
  }
  double cost = std::ranges::find(cheap, expr.name) != cheap.end() ? 0.2 : 4;
  for (const ExprPtr& argument : expr.arguments) {
    cost += evaluation_cost(*argument);
  }
  return cost;
}

}  // namespace

ScanFilter::ScanFilter(const ExprPtr& condition, const TableScan& scan, const StatementContext& context)
    : cost_(evaluation_cost(*condition)) {
  std::vector<ColumnId> input;
  for (const ScanColumn& read : scan.reads) {
    input.push_back(read.column.id);
  }
  predicate_ = std::make_unique<Predicate>(condition, input, context);
  find_columns(columns_of(*condition), scan);
}

ScanFilter::ScanFilter(const ScanJoinFilter& join_filter, const TableScan& scan)
    : join_filter_(join_filter.filter), cost_(0.5) {
  find_columns({join_filter.column}, scan);
}

void ScanFilter::find_columns(const ColumnSet& ids, const TableScan& scan) {
  for (size_t place = 0; place < scan.reads.size(); ++place) {
    if (ids.contains(scan.reads[place].column.id)) {
      columns_.push_back(place);
      cost_ += decoding_cost(scan.reads[place]);
    }
  }
  sort_in_file_order(columns_, scan);
}

bool ScanFilter::takes_rest() {
  if (resting_batches_ == 0) {
    return false;
  }
  --resting_batches_;
  return true;
}

Selection ScanFilter::select(const Batch& batch) {
  Selection passed =
      predicate_ ? predicate_->select(batch) : join_filter_->select(batch.columns[columns_[0]]);
  const double rate = static_cast<double>(passed.size()) / static_cast<double>(batch.rows);
  pass_rate_ = latest_weight * rate + (1 - latest_weight) * pass_rate_.value_or(rate);
  if (join_filter_ && std::min(rate, *pass_rate_) > useless_pass_rate) {
    resting_batches_ = rest_batches;
  }
  return passed;
}

double ScanFilter::cost_per_dropped_row() const {
  constexpr double least_drop_rate = 0.001;
  return cost_ / std::max(least_drop_rate, 1 - pass_rate_.value_or(0.5));
}

std::vector<ScanFilter> make_scan_filters(const TableScan& scan, std::span<const ScanJoinFilter> join_filters,
                                          const StatementContext& context) {
  std::map<ColumnSet, std::vector<ExprPtr>> groups;
  for (const ExprPtr& condition : scan.filters) {
    for (const ExprPtr& term : split_and(condition)) {
      groups[columns_of(*term)].push_back(term);
    }
  }
  std::vector<ScanFilter> filters;
  filters.reserve(groups.size() + join_filters.size());
  for (const auto& [columns, terms] : groups) {
    filters.emplace_back(make_and(terms), scan, context);
  }
  for (const ScanJoinFilter& join_filter : join_filters) {
    filters.emplace_back(join_filter, scan);
  }
  return filters;
}

void sort_in_file_order(std::vector<size_t>& places, const TableScan& scan) {
  std::ranges::sort(places, {}, [&](size_t place) { return scan.reads[place].index; });
}

}  // namespace hq
