#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "actors/messages/table_parts.hpp"
#include "actors/messages/table_properties.hpp"
#include "actors/tasks/ddl/operations.hpp"
#include "actors/tasks/move/transaction.hpp"
#include "actors/tasks/scan/table_reader.hpp"
#include "core/hashing.hpp"
#include "core/text_conversion.hpp"

namespace hq {
namespace {

/// Counts distinct values by the smallest of their hashes: exactly while all fit, then within about 1%.
class DistinctCounter {
 public:
  void add(uint64_t hash) {
    if (hash < limit_ && smallest_.insert(hash).second && smallest_.size() > capacity) {
      limit_ = smallest_.extract(std::prev(smallest_.end())).value();
    }
  }

  uint64_t count() const {
    return static_cast<uint64_t>(static_cast<double>(smallest_.size()) /
                                 std::ldexp(static_cast<double>(limit_), -64));
  }

 private:
  static constexpr size_t capacity = 8192;

  std::set<uint64_t> smallest_;
  uint64_t limit_ = UINT64_MAX;
};

class ColumnStatistics {
 public:
  explicit ColumnStatistics(TableColumn column) : column_(std::move(column)) {}

  void add(const Vector& values) {
    std::vector<uint64_t> hashes(values.size());
    hash_rows({&values, 1}, hashes);
    for (size_t row = 0; row < values.size(); ++row) {
      if (values.is_null(row)) {
        ++nulls_;
      } else {
        add_value(values, row);
        distinct_.add(mix(hashes[row]));
      }
    }
  }

  void store(Properties& properties) const {
    const auto set = [&](std::string_view statistic, std::string text) {
      properties[column_statistic_property(column_.name, statistic)] = std::move(text);
    };
    set("num_nulls", std::to_string(nulls_));
    if (column_.type.is(TypeKind::boolean)) {
      set("num_trues", std::to_string(trues_));
      set("num_falses", std::to_string(values_ - trues_));
      return;
    }
    set("distinct_count", std::to_string(std::min(distinct_.count(), values_)));
    if (column_.type.storage() == Storage::string) {
      const double average =
          static_cast<double>(total_length_) / static_cast<double>(std::max<uint64_t>(values_, 1));
      set("avg_col_len", value_text(Value(average), TypeKind::float64));
      set("max_col_len", std::to_string(max_length_));
    } else if (values_ > 0) {
      set("min", value_text(min_, column_.type));
      set("max", value_text(max_, column_.type));
    }
  }

 private:
  void add_value(const Vector& values, size_t row) {
    ++values_;
    if (values.storage() == Storage::byte) {
      trues_ += values.at<uint8_t>(row);
    } else if (values.storage() == Storage::string) {
      const uint64_t length = values.at<StringRef>(row).size();
      total_length_ += length;
      max_length_ = std::max(max_length_, length);
    } else {
      const Value value = values.value_at(row);
      if (values_ == 1 || value < min_) {
        min_ = value;
      }
      if (max_ < value) {
        max_ = value;
      }
    }
  }

  TableColumn column_;
  uint64_t nulls_ = 0;
  uint64_t values_ = 0;
  uint64_t trues_ = 0;
  uint64_t total_length_ = 0;
  uint64_t max_length_ = 0;
  Value min_;
  Value max_;
  DistinctCounter distinct_;
};

Properties file_statistics(const std::string& location) {
  const std::vector<FileStatus> files = list_data_files(location);
  uint64_t bytes = 0;
  for (const FileStatus& file : files) {
    bytes += file.size;
  }
  return {{file_count_property, std::to_string(files.size())}, {total_size_property, std::to_string(bytes)}};
}

/// Of a partition, or with null of a table that has none.
Properties gather_statistics(const ddl::Analyze& analyze, const PartitionPtr& partition,
                             const StatementContext& context) {
  Properties statistics = file_statistics((partition ? partition->storage : analyze.table->storage).location);
  if (!analyze.count_rows) {
    return statistics;
  }
  TableScan scan{.table = analyze.table};
  if (partition) {
    scan.partitions.push_back(partition);
  }
  std::vector<ColumnId> ids;
  std::vector<ColumnStatistics> columns;
  for (const size_t place : analyze.columns) {
    const TableColumn& column = analyze.table->storage.columns[place];
    ids.push_back(static_cast<ColumnId>(ids.size()));
    scan.reads.push_back({.column = {ids.back(), column.name, column.type}, .index = place});
    columns.emplace_back(column);
  }
  uint64_t rows = 0;
  TableReader reader(scan, ids, {}, context);
  for (const Split& split : plan_splits(scan, context)) {
    const std::unique_ptr<BatchStream> batches = reader.open(split);
    while (const std::optional<Batch> batch = batches->next()) {
      context.throw_if_cancelled();
      rows += batch->rows;
      for (size_t i = 0; i < columns.size() && batch->rows > 0; ++i) {
        columns[i].add(batch->columns[i]);
      }
    }
  }
  statistics[row_count_property] = std::to_string(rows);
  for (const ColumnStatistics& column : columns) {
    column.store(statistics);
  }
  return statistics;
}

void store_statistics(const Properties& gathered, const Table& table, Properties& properties) {
  // Those of other columns stay for as long as the files look the same.
  for (const char* key : {file_count_property, total_size_property}) {
    if (properties[key] != gathered.at(key)) {
      remove_statistics(properties);
    }
  }
  for (const auto& [key, value] : gathered) {
    properties[key] = value;
  }
  if (gathered.contains(row_count_property)) {
    std::vector<std::string> known = column_names(table.storage.columns);
    std::erase_if(known, [&](const std::string& name) {
      return !properties.contains(column_statistic_property(name, "num_nulls"));
    });
    mark_accurate(properties, std::move(known));
  }
}

}  // namespace

void execute(const ddl::Analyze& analyze, DdlRun& run) {
  std::vector<PartitionPtr> partitions = matching_partitions(*analyze.table, analyze.partitions, run.catalog);
  if (analyze.table->partition_keys.empty()) {
    partitions.push_back(nullptr);
  }
  std::vector<Properties> gathered;
  for (const PartitionPtr& partition : partitions) {
    gathered.push_back(gather_statistics(analyze, partition, run.context));
  }
  Transaction transaction(run.catalog);
  const TablePtr table = transaction.current(*analyze.table);
  for (size_t i = 0; i < partitions.size(); ++i) {
    if (!partitions[i]) {
      Table analyzed = *table;
      store_statistics(gathered[i], *table, analyzed.properties);
      transaction.put(std::move(analyzed));
    } else if (const PartitionPtr partition = run.catalog.find_partition(*table, partitions[i]->values)) {
      Partition analyzed = *partition;
      store_statistics(gathered[i], *table, analyzed.properties);
      transaction.put(table, std::move(analyzed));
    }
  }
  transaction.commit();
}

}  // namespace hq
