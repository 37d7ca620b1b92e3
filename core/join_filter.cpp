#include "core/join_filter.hpp"

#include <algorithm>
#include <bit>

#include "core/hashing.hpp"
#include "core/integer_range.hpp"

namespace hq {
namespace {

/// A bitmap of this size stays in the second-level cache, however few keys there are.
constexpr uint64_t always_exact_bits = uint64_t{1} << 23;
constexpr uint64_t exact_bits_per_key = 64;
/// With three bits set in one word, about one absent key in a hundred passes.
constexpr size_t bloom_keys_per_word = 4;

uint64_t bloom_bits(uint64_t hash) {
  return uint64_t{1} << (hash >> 58) | uint64_t{1} << (hash >> 52 & 63) | uint64_t{1} << (hash >> 46 & 63);
}

std::vector<uint64_t> hashes_of(const Vector& keys) {
  std::vector<uint64_t> hashes(keys.size());
  hash_rows({&keys, 1}, hashes);
  return hashes;
}

template <class Passes>
Selection select_passing(const Vector& flat, Passes passes) {
  Selection result(flat.size());
  uint32_t* __restrict rows = result.data();
  const uint8_t* nulls = flat.nulls();
  size_t count = 0;
  const size_t size = flat.size();
  for (size_t row = 0; row < size && nulls == nullptr; ++row) {
    rows[count] = static_cast<uint32_t>(row);
    count += passes(row);
  }
  for (size_t row = 0; row < size && nulls != nullptr; ++row) {
    rows[count] = static_cast<uint32_t>(row);
    count += passes(row) & (nulls[row] ^ 1);
  }
  result.shrink(count);
  return result;
}

}  // namespace

JoinFilter::JoinFilter(const Vector& keys) {
  const Vector flat = keys.flatten();
  const auto range = dense_range(flat, std::max(always_exact_bits, exact_bits_per_key * flat.size()));
  if (!range) {
    words_.resize(std::bit_ceil(flat.size() / bloom_keys_per_word + 1));
    for (const uint64_t hash : hashes_of(flat)) {
      words_[hash & (words_.size() - 1)] |= bloom_bits(hash);
    }
    return;
  }
  exact_ = true;
  minimum_ = range->minimum;
  span_ = range->size;
  words_.resize(span_ / 64 + 1);
  for (size_t row = 0; row < flat.size(); ++row) {
    if (!flat.is_null(row)) {
      const uint64_t place = range->place(flat.values<int64_t>()[row]);
      words_[place / 64] |= uint64_t{1} << place % 64;
    }
  }
}

Selection JoinFilter::select(const Vector& keys) const {
  const uint64_t* words = words_.data();
  if (exact_) {
    const Vector flat = keys.widen();
    return select_passing(
        flat, [words, range = IntegerRange{minimum_, span_}, values = flat.values<int64_t>()](size_t row) {
          const uint64_t place = range.place(values[row]);
          return (words[place / 64] >> place % 64 & 1) != 0;
        });
  }
  const Vector flat = keys.flatten();
  const std::vector<uint64_t> hashes = hashes_of(flat);
  return select_passing(flat, [&, mask = words_.size() - 1](size_t row) {
    const uint64_t bits = bloom_bits(hashes[row]);
    return (words[hashes[row] & mask] & bits) == bits;
  });
}

}  // namespace hq
