#include "actors/compiler/optimizer/cost/table_profile.hpp"

#include <algorithm>
#include <cmath>

#include "actors/messages/row_format.hpp"
#include "core/error.hpp"
#include "core/functions/evaluator.hpp"

namespace hq {
namespace {

/// Listing a folder takes some microseconds; these stand for all the others.
constexpr size_t max_listed_partitions = 32;
/// With fewer hits than this, the product of the columns' own shares is the better estimate.
constexpr ptrdiff_t min_telling_hits = 10;

/// Spread evenly over the scan's partitions.
std::vector<const StorageDescriptor*> folders_to_list(const TableScan& scan) {
  if (scan.table->partition_keys.empty()) {
    return {&scan.table->storage};
  }
  std::vector<const StorageDescriptor*> folders;
  const size_t count = std::min(scan.partitions.size(), max_listed_partitions);
  for (size_t i = 0; i < count; ++i) {
    folders.push_back(&scan.partitions[i * scan.partitions.size() / count]->storage);
  }
  return folders;
}

double distinct_partition_values(const TableScan& scan, size_t key) {
  std::set<std::string_view> values;
  for (const PartitionPtr& partition : scan.partitions) {
    values.insert(partition->values[key]);
  }
  return static_cast<double>(values.size());
}

void intersect(std::vector<bool>& hits, const std::vector<bool>& more) {
  hits.resize(more.size(), true);
  for (size_t row = 0; row < more.size(); ++row) {
    hits[row] = hits[row] && more[row];
  }
}

/// How many of `distinct` values are left when each of `rows` stays with the chance `share`.
double surviving_values(double distinct, double rows, double share) {
  return distinct * (1 - std::pow(1 - std::min(share, 1.0), std::max(1.0, rows / distinct)));
}

}  // namespace

TableProfile::TableProfile(const TableScan& scan, const std::set<size_t>& columns,
                           const StatementContext& context)
    : context_(context) {
  try {
    take_sample(scan, columns);
  } catch (const Error&) {
    constexpr double guessed_row_bytes = 100;
    rows_ = bytes_ / guessed_row_bytes;
  }
}

void TableProfile::take_sample(const TableScan& scan, const std::set<size_t>& columns) {
  const std::vector<const StorageDescriptor*> folders = folders_to_list(scan);
  if (folders.empty()) {
    return;
  }
  const double scale = static_cast<double>(std::max(scan.partitions.size(), folders.size())) /
                       static_cast<double>(folders.size());
  const StorageDescriptor& storage = *folders.front();
  std::vector<FileStatus> files;
  double readable_bytes = 0;
  for (const StorageDescriptor* folder : folders) {
    for (FileStatus& file : list_data_files(folder->location)) {
      bytes_ += scale * static_cast<double>(file.size);
      if (folder->format == storage.format) {
        readable_bytes += static_cast<double>(file.size);
        files.push_back(std::move(file));
      }
    }
  }
  std::vector<size_t> wanted;
  for (const size_t place : columns) {
    const Type& type = scan.table->storage.columns[place].type;
    if (type.is_primitive() && place < storage.columns.size() && storage.columns[place].type == type) {
      wanted.push_back(place);
    }
  }
  RowSample sample = sample_rows(files, row_format_of(*scan.table, storage), wanted, context_);
  if (bytes_ > readable_bytes) {
    sample.estimated_rows *= bytes_ / std::max(1.0, readable_bytes);
    sample.complete = false;
  }
  rows_ = sample.estimated_rows;
  sampled_rows_ = sample.rows.rows;
  complete_ = sample.complete;
  for (size_t i = 0; i < wanted.size() && sampled_rows_ > 0; ++i) {
    columns_.emplace(wanted[i], profile_column(sample, i));
  }
}

double TableProfile::stored_rows(const TableScan& scan) const {
  if (!scan.sample) {
    return rows_;
  }
  const Sample& sample = *scan.sample;
  switch (sample.kind) {
    case Sample::Kind::rows:
      return std::min(rows_, sample.amount);
    case Sample::Kind::percent:
      return rows_ * sample.amount / 100;
    case Sample::Kind::bytes:
      return rows_ * std::min(1.0, sample.amount / std::max(1.0, bytes_));
  }
  return rows_;
}

Estimate TableProfile::unfiltered(const TableScan& scan) const {
  Estimate estimate{stored_rows(scan)};
  for (const auto& [column, source, index] : scan.reads) {
    double& domain = estimate.domains[column.id] = std::max(1.0, estimate.rows);
    if (source == ColumnSource::partition_key) {
      domain = std::max(1.0, distinct_partition_values(scan, index));
    } else if (source == ColumnSource::stored && columns_.contains(index)) {
      domain = columns_.at(index).distinct;
    }
  }
  return estimate;
}

const TableProfile::Hits* TableProfile::hits_of(const TableScan& scan, const ExprPtr& condition) {
  const auto [known, is_new] = hits_.try_emplace(condition);
  Hits& hits = known->second;
  if (!is_new) {
    return hits.empty() ? nullptr : &hits;
  }
  Batch batch{.rows = sampled_rows_};
  std::vector<ColumnId> ids;
  for (const auto& [column, source, index] : scan.reads) {
    if (source == ColumnSource::stored && columns_.contains(index)) {
      batch.columns.push_back(columns_.at(index).values);
      ids.push_back(column.id);
    }
  }
  if (sampled_rows_ == 0 || !reads_only(*condition, {ids.begin(), ids.end()})) {
    return nullptr;
  }
  try {
    const Selection rows = Predicate(condition, ids, context_).select(batch);
    hits.resize(sampled_rows_);
    for (const uint32_t row : rows) {
      hits[row] = true;
    }
    return &hits;
  } catch (const Error&) {
    return nullptr;
  }
}

double TableProfile::share_of(const Hits& hits, double guess) const {
  const auto count = static_cast<double>(std::count(hits.begin(), hits.end(), true));
  const auto size = static_cast<double>(hits.size());
  return count > 0 ? count / size : std::min(guess, 0.5 / size);
}

Estimate TableProfile::estimate(const TableScan& scan) {
  struct Group {
    Hits hits;
    double guess = 1;
  };
  Estimate estimate = unfiltered(scan);
  std::map<ColumnSet, Group> groups;
  Hits all;
  for (const ExprPtr& filter : scan.filters) {
    if (const Hits* hits = hits_of(scan, filter)) {
      Group& group = groups[columns_of(*filter)];
      intersect(group.hits, *hits);
      intersect(all, *hits);
      group.guess *= estimate.selectivity(*filter);
    } else {
      estimate.filter(*filter);
    }
  }
  double share = 1;
  std::unordered_map<ColumnId, double> own_shares;
  for (const auto& [columns, group] : groups) {
    const double own = share_of(group.hits, group.guess);
    share *= own;
    if (columns.size() == 1) {
      own_shares[*columns.begin()] = own;
    }
  }
  if (!all.empty() && (complete_ || std::count(all.begin(), all.end(), true) >= min_telling_hits)) {
    share = share_of(all, share);
  }
  for (auto& [column, domain] : estimate.domains) {
    const double own = own_shares.contains(column) ? own_shares[column] : 1;
    domain = own > 0 ? surviving_values(std::max(1.0, domain * own), estimate.rows * own, share / own) : 1;
  }
  estimate.rows = std::max(std::min(estimate.rows, 1.0), estimate.rows * share);
  return estimate;
}

}  // namespace hq
