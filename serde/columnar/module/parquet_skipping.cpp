#include "serde/columnar/module/parquet_skipping.hpp"

#include <parquet/bloom_filter.h>
#include <parquet/bloom_filter_reader.h>
#include <parquet/metadata.h>
#include <parquet/statistics.h>

#include <algorithm>
#include <cstring>

#include "serde/columnar/module/parquet_column.hpp"

namespace hq {
namespace {

using Kind = ColumnTest::Kind;

bool holds_integers(const parquet::ColumnDescriptor& column) {
  return column.physical_type() == parquet::Type::INT32 || column.physical_type() == parquet::Type::INT64;
}

template <class Signed>
Int128 integer_in(const std::string& bytes, bool is_signed) {
  Signed value = 0;
  std::memcpy(&value, bytes.data(), std::min(bytes.size(), sizeof value));
  return is_signed ? Int128{value} : Int128{static_cast<std::make_unsigned_t<Signed>>(value)};
}

/// A minimum or maximum from its plain encoding; NULL where it says nothing.
Value bound_in(const std::string& bytes, const parquet::ColumnDescriptor& column, const Type& type) {
  if (holds_integers(column)) {
    const bool is_signed = column.sort_order() == parquet::SortOrder::SIGNED;
    const Int128 number = column.physical_type() == parquet::Type::INT32 ? integer_in<int32_t>(bytes, is_signed)
                                                                         : integer_in<int64_t>(bytes, is_signed);
    return type.is(TypeKind::decimal) ? Value(number) : Value(static_cast<int64_t>(number));
  }
  if (type.is(TypeKind::decimal)) {
    const auto number = decimal_from_bytes(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
    return number ? Value(*number) : Value();
  }
  return Value(bytes);
}

bool within_bounds(const ColumnTest& test, const Value& minimum, const Value& maximum) {
  switch (test.kind) {
    case Kind::less:
      return minimum < test.values[0];
    case Kind::at_most:
      return !(test.values[0] < minimum);
    case Kind::greater:
      return test.values[0] < maximum;
    case Kind::at_least:
      return !(maximum < test.values[0]);
    case Kind::among:
      return std::ranges::any_of(test.values, [&](const Value& v) { return !(v < minimum) && !(maximum < v); });
    default:
      return true;
  }
}

/// libparquet gives no statistics of writers that are known to have got them wrong.
bool passes_statistics(const parquet::ColumnChunkMetaData& chunk, const Type& type, const ColumnTest& test) {
  const std::shared_ptr<parquet::Statistics> statistics = chunk.is_stats_set() ? chunk.statistics() : nullptr;
  if (!statistics) {
    return true;
  }
  if (statistics->HasNullCount() &&
      statistics->null_count() == (test.kind == Kind::is_null ? 0 : chunk.num_values())) {
    return false;
  }
  if (!statistics->HasMinMax()) {
    return true;
  }
  const Value minimum = bound_in(statistics->EncodeMin(), *statistics->descr(), type);
  const Value maximum = bound_in(statistics->EncodeMax(), *statistics->descr(), type);
  return minimum.is_null() || maximum.is_null() || within_bounds(test, minimum, maximum);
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
