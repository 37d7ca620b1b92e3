#include "core/hashing.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <type_traits>

#include "core/decimal.hpp"
#include "core/storage_dispatch.hpp"

namespace hq {
namespace {

constexpr uint64_t null_word = 0x8BB84B93962EACC9;

// A word stands for a value in a hash: equal values give equal words.
uint64_t word_of(int64_t value) {
  return static_cast<uint64_t>(value);
}

uint64_t word_of(uint8_t value) {
  return value;
}

uint64_t word_of(Int128 value) {
  const auto low = static_cast<uint64_t>(value);
  return fits_int64(value) ? low : low ^ mix(static_cast<uint64_t>(value >> 64));
}

uint64_t word_of(double value) {
  // Adding 0.0 turns -0.0 into 0.0.
  return std::isnan(value) ? ~null_word : std::bit_cast<uint64_t>(value + 0.0);
}

uint64_t word_of(const StringRef& text) {
  return text.is_inline() ? text.head() ^ mix(text.tail()) : XXH3_64bits(text.data(), text.size());
}

uint64_t word_at(const Vector& vector, size_t row) {
  if (vector.is_null(row)) {
    return null_word;
  }
  uint64_t word = 0;
  visit_slot_type(vector.storage(), [&]<class T>(T) {
    if constexpr (std::is_same_v<T, ListEntry>) {
      const ListEntry entry = vector.at<ListEntry>(row);
      for (uint32_t i = 0; i < entry.length; ++i) {
        word = mix(word ^ word_at(vector.children()[0], entry.offset + i));
      }
    } else {
      word = word_of(vector.at<T>(row));
    }
  });
  if (vector.storage() == Storage::record) {
    for (const Vector& field : vector.children()) {
      word = mix(word ^ word_at(field, vector.slot(row)));
    }
  }
  return word;
}

template <class T>
void add_to_hashes(const Vector& flat, std::span<uint64_t> hashes) {
  const T* values = flat.values<T>();
  const uint8_t* nulls = flat.nulls();
  if (nulls == nullptr) {
    for (size_t row = 0; row < hashes.size(); ++row) {
      hashes[row] = mix(hashes[row] ^ word_of(values[row]));
    }
    return;
  }
  for (size_t row = 0; row < hashes.size(); ++row) {
    const uint64_t word = word_of(values[row]);
    hashes[row] = mix(hashes[row] ^ (nulls[row] != 0 ? null_word : word));
  }
}

template <class T>
bool differ(const T& a, const T& b) {
  return !(a == b);
}

bool differ(double a, double b) {
  return word_of(a) != word_of(b);
}

template <class Differ>
void mark_where(const Vector& a, const uint32_t* a_rows, const Vector& b, const uint32_t* b_rows,
                std::span<uint8_t> differs, Differ values_differ) {
  uint8_t* __restrict out = differs.data();
  const uint8_t* a_nulls = a.nulls();
  const uint8_t* b_nulls = b.nulls();
  if (a_nulls == nullptr && b_nulls == nullptr) {
    for (size_t i = 0; i < differs.size(); ++i) {
      out[i] |= values_differ(a_rows[i], b_rows[i]);
    }
    return;
  }
  for (size_t i = 0; i < differs.size(); ++i) {
    const bool a_null = a_nulls != nullptr && a_nulls[a_rows[i]] != 0;
    const bool b_null = b_nulls != nullptr && b_nulls[b_rows[i]] != 0;
    out[i] |= a_null || b_null ? a_null != b_null : values_differ(a_rows[i], b_rows[i]);
  }
}

}  // namespace

void hash_rows(std::span<const Vector> keys, std::span<uint64_t> hashes) {
  std::ranges::fill(hashes, 0);
  for (const Vector& key : keys) {
    if (!key.type().is_primitive()) {
      for (size_t row = 0; row < hashes.size(); ++row) {
        hashes[row] = mix(hashes[row] ^ word_at(key, row));
      }
      continue;
    }
    visit_slot_type(key.storage(), [&]<class T>(T) {
      if constexpr (!std::is_same_v<T, ListEntry>) {
        add_to_hashes<T>(key.flatten(), hashes);
      }
    });
  }
}

void mark_differences(const Vector& a, const uint32_t* a_rows, const Vector& b, const uint32_t* b_rows,
                      std::span<uint8_t> differs) {
  if (!a.type().is_primitive()) {
    mark_where(a, a_rows, b, b_rows, differs,
               [&](size_t x, size_t y) { return a.value_at(x) != b.value_at(y); });
    return;
  }
  if (a.storage() != b.storage()) {
    mark_where(a, a_rows, b, b_rows, differs,
               [&](size_t x, size_t y) { return a.decimal_at(x) != b.decimal_at(y); });
    return;
  }
  visit_slot_type(a.storage(), [&]<class T>(T) {
    if constexpr (!std::is_same_v<T, ListEntry>) {
      mark_where(a, a_rows, b, b_rows, differs,
                 [left = a.values<T>(), right = b.values<T>()](size_t x, size_t y) {
                   return differ(left[x], right[y]);
                 });
    }
  });
}

}  // namespace hq
