#include "actors/compiler/analyzer/sources/sampling.hpp"

#include <fmt/core.h>

#include <limits>
#include <utility>

#include "actors/compiler/analyzer/expressions/expression_binder.hpp"
#include "actors/compiler/analyzer/query_error_codes.hpp"

namespace hq {
namespace {

std::vector<ExprPtr> bucket_keys(const Table& table, const ast::TableSample& sample, const Scope& scope,
                                 const Environment& environment) {
  if (!sample.on.empty()) {
    Block block{environment, scope};
    return ExpressionBinder(block, {.name = "TABLESAMPLE"}).bind_list(sample.on);
  }
  if (table.storage.bucketing.columns.empty()) {
    throw semantic_error(query_error::sample_without_buckets,
                         fmt::format("TABLESAMPLE needs ON and a column, since table {} has no buckets",
                                     table.qualified_name()),
                         sample.range);
  }
  std::vector<ExprPtr> keys;
  for (const std::string& name : table.storage.bucketing.columns) {
    const ScopeColumn* column = scope.find("", {name, sample.range});
    if (!column) {
      throw semantic_error(ErrorCode::invalid_column,
                           fmt::format("Table {} lacks its bucket column '{}'", table.qualified_name(), name),
                           sample.range);
    }
    keys.push_back(column->value);
  }
  return keys;
}

// By the hash alone: appended files and empty buckets mean that a file's place does not tell its bucket.
ExprPtr in_bucket(const Table& table, const ast::TableSample& sample, const Scope& scope,
                  const Environment& environment) {
  if (sample.bucket < 1 || sample.bucket > sample.bucket_count ||
      sample.bucket_count > std::numeric_limits<int32_t>::max()) {
    throw semantic_error(query_error::sample_beyond_buckets,
                         fmt::format("There is no bucket {} out of {}: buckets count from 1", sample.bucket,
                                     sample.bucket_count),
                         sample.range);
  }
  const Analysis& analysis = environment.analysis;
  const ExprPtr bucket = bucket_number(table, static_cast<int>(sample.bucket_count),
                                       bucket_keys(table, sample, scope, environment), analysis);
  return analysis.call("=", {bucket, make_int(static_cast<int32_t>(sample.bucket - 1))});
}

}  // namespace

PlanPtr sample_table(TableScan scan, const ast::TableSample& sample, const Scope& scope,
                     const Environment& environment) {
  using Kind = ast::TableSample::Kind;
  if (sample.kind == Kind::bucket) {
    const ExprPtr condition = in_bucket(*scan.table, sample, scope, environment);
    return filter_rows(make_plan(std::move(scan)), condition);
  }
  if (sample.kind == Kind::percent) {
    scan.sample = Sample{.kind = Sample::Kind::percent, .amount = sample.percent};
  } else {
    scan.sample = Sample{.kind = sample.kind == Kind::rows ? Sample::Kind::rows : Sample::Kind::bytes,
                         .amount = static_cast<double>(sample.amount)};
  }
  return make_plan(std::move(scan));
}

ExprPtr bucket_number(const Table& table, int count, std::vector<ExprPtr> keys, const Analysis& analysis) {
  const auto version = table.properties.find("bucketing_version");
  const bool murmur = version != table.properties.end() && version->second == "2";
  keys.insert(keys.begin(), {make_int(murmur ? 2 : 1), make_int(count)});
  return analysis.call("$bucket", std::move(keys));
}

}  // namespace hq
