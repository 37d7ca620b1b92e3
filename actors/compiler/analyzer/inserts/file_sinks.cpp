#include "actors/compiler/analyzer/inserts/file_sinks.hpp"

#include <fmt/core.h>

#include <utility>

#include "actors/compiler/analyzer/sources/sampling.hpp"
#include "actors/messages/row_format.hpp"
#include "actors/messages/staging.hpp"
#include "serde/java/java_serde.hpp"

namespace hq {
namespace {

ExprPtr partition_text(const Column& key, const Analysis& analysis) {
  const ExprPtr text = analysis.cast(make_column(key), TypeKind::string);
  // A cast spells booleans in capitals, and a folder does not.
  return key.type.is(TypeKind::boolean) ? analysis.call("lower", {text}) : text;
}

ExprPtr value_of(const std::string& column, const FileSink& sink) {
  const Table& table = *sink.destination.table;
  for (size_t i = 0; i < table.storage.columns.size(); ++i) {
    if (table.storage.columns[i].name == column) {
      return sink.values[i];
    }
  }
  throw semantic_error(ErrorCode::invalid_column,
                       fmt::format("Table {} lacks its bucket column '{}'", table.qualified_name(), column));
}

ExprPtr bucket_of(const FileSink& sink, const Analysis& analysis) {
  const Table& table = *sink.destination.table;
  std::vector<ExprPtr> keys;
  for (const std::string& column : table.storage.bucketing.columns) {
    keys.push_back(value_of(column, sink));
  }
  return bucket_number(table, table.storage.bucketing.count, std::move(keys), analysis);
}

// All rows of one file go to one task, in the file's order.
Sort gather_buckets(const FileSink& sink) {
  Sort sort{.distribute_by = sink.partition_values, .total = false};
  sort.distribute_by.push_back(sink.bucket);
  for (const SortColumn& column : sink.destination.table->storage.bucketing.sorted_by) {
    sort.keys.push_back({value_of(column.name, sink), column.ascending, column.ascending});
  }
  return sort;
}

}  // namespace

PlanPtr plan_file_sink(PlanPtr rows, Destination destination, size_t number, Analysis& analysis) {
  const TablePtr table = destination.table;
  check_java_serde(row_format_of(*table, table->storage), true, analysis.context());
  destination.staging = staging_folder(*table, analysis.context(), number);
  FileSink sink{.destination = std::move(destination)};
  for (const Column& column : rows->columns) {
    if (sink.values.size() < table->storage.columns.size()) {
      sink.values.push_back(make_column(column));
    } else {
      sink.partition_values.push_back(partition_text(column, analysis));
    }
  }
  if (table->storage.bucketing.count > 0 && !table->storage.bucketing.columns.empty()) {
    sink.bucket = bucket_of(sink, analysis);
    rows = make_plan(gather_buckets(sink), {rows});
  }
  return make_plan(std::move(sink), {rows});
}

}  // namespace hq
