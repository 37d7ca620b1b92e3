#include <algorithm>

#include "core/functions/arguments.hpp"
#include "core/functions/strings/families.hpp"
#include "core/functions/strings/java_hash.hpp"

namespace hq {
namespace {

using HashFunction = uint32_t (*)(const Vector&, size_t);

Vector hash_columns(std::span<const Vector> columns, size_t rows, HashFunction hash_of) {
  Vector result = Vector::allocate(TypeKind::integer, rows);
  int64_t* hashes = result.mutable_values<int64_t>();
  std::fill_n(hashes, rows, 0);
  for (const Vector& column : columns) {
    for (size_t row = 0; row < rows; ++row) {
      hashes[row] = static_cast<int32_t>((hashes[row] * 31) + hash_of(column, row));
    }
  }
  return result;
}

template <HashFunction hash_of>
BoundScalar bind_hash(const CallSite& site) {
  return {argument_types(site), TypeKind::integer,
          [](std::span<const Vector> columns, size_t rows) { return hash_columns(columns, rows, hash_of); }};
}

BoundScalar bind_bucket(const CallSite& site) {
  require_argument_count(site, 2, any_number);
  const HashFunction hash_of = require_constant(site, 0).as_int64() == 2 ? murmur_hash : java_hash;
  const int64_t count = require_constant(site, 1).as_int64();
  if (count < 1) {
    throw semantic_error(ErrorCode::invalid_argument, "The number of buckets must be at least 1");
  }
  return {argument_types(site), TypeKind::integer, [=](std::span<const Vector> arguments, size_t rows) {
            Vector result = hash_columns(arguments.subspan(2), rows, hash_of);
            for (int64_t& hash : std::span(result.mutable_values<int64_t>(), rows)) {
              hash = (hash & INT32_MAX) % count;
            }
            return result;
          }};
}

}  // namespace

void add_hash_functions(FunctionRegistry& registry) {
  registry.add(ScalarFunction{
      {{"hash"}, "hash(value, ...)", "The int that Java's hash codes give, as used by bucketing version 1."},
      bind_hash<java_hash>});
  registry.add(ScalarFunction{{{"murmur_hash"},
                               "murmur_hash(value, ...)",
                               "The int that Murmur3 gives, as used by bucketing version 2."},
                              bind_hash<murmur_hash>});
  registry.add(ScalarFunction{
      {{"$bucket"}, "$bucket(version, count, column, ...)", "A row's bucket, from 0."}, bind_bucket});
}

}  // namespace hq
