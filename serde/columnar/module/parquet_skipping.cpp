#include "serde/columnar/module/parquet_skipping.hpp"

#include <parquet/bloom_filter.h>
#include <parquet/bloom_filter_reader.h>
#include <parquet/metadata.h>
#include <parquet/statistics.h>

#include <algorithm>

#include "serde/columnar/parquet_values.hpp"

namespace hq {
namespace {

using Kind = ColumnTest::Kind;

/// libparquet gives no statistics of writers that are known to have got them wrong.
bool passes_statistics(const parquet::ColumnChunkMetaData& chunk, const Type& type, const ColumnTest& test) {
  const std::shared_ptr<parquet::Statistics> statistics = chunk.is_stats_set() ? chunk.statistics() : nullptr;
  if (!statistics) {
    return true;
  }
  ChunkStatistics known{
      .values = chunk.num_values(),
      .holds_integers = chunk.type() == parquet::Type::INT32 || chunk.type() == parquet::Type::INT64,
      .is_signed = statistics->descr()->sort_order() == parquet::SortOrder::SIGNED};
  if (statistics->HasNullCount()) {
    known.nulls = statistics->null_count();
  }
  if (statistics->HasMinMax()) {
    known.minimum = statistics->EncodeMin();
    known.maximum = statistics->EncodeMax();
  }
  return known.may_pass(test, type);
}

bool bloom_filter_has(const parquet::BloomFilter& filter, parquet::Type::type physical, const Value& value) {
  if (physical == parquet::Type::INT32) {
    return filter.FindHash(filter.Hash(static_cast<int32_t>(value.as_int64())));
  }
  if (physical == parquet::Type::INT64) {
    return filter.FindHash(filter.Hash(value.as_int64()));
  }
  return filter.FindHash(filter.Hash(std::string_view(value.as_string())));
}

}  // namespace

bool may_pass(parquet::ParquetFileReader& file, int group, const ParquetNode& field, const ColumnTest& test) {
  const auto row_group = file.metadata()->RowGroup(group);
  const auto chunk = row_group->ColumnChunk(field.first_column);
  if (!passes_statistics(*chunk, field.type, test)) {
    return false;
  }
  if (test.kind != Kind::among || field.type.is(TypeKind::decimal) || !chunk->bloom_filter_offset()) {
    return true;
  }
  const auto filter = file.GetBloomFilterReader().RowGroup(group)->GetColumnBloomFilter(field.first_column);
  return !filter || std::ranges::any_of(test.values, [&](const Value& value) {
    return bloom_filter_has(*filter, chunk->type(), value);
  });
}

}  // namespace hq
