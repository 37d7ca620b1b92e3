#include "core/sort_key.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <numeric>
#include <utility>

namespace hq {
namespace {

constexpr uint64_t sign_bit = uint64_t{1} << 63;
constexpr char absent = 0;
constexpr char present = 1;
constexpr char absent_last = 2;

void append_word(std::string& out, uint64_t word) {
  const uint64_t big_endian = __builtin_bswap64(word);
  out.append(reinterpret_cast<const char*>(&big_endian), sizeof big_endian);
}

/// A byte that tells sign and length, then only the bytes that matter: short keys sort within the prefix.
void append_integer(std::string& out, Int128 value) {
  const auto magnitude = static_cast<UInt128>(value < 0 ? ~value : value);
  const auto high = static_cast<uint64_t>(magnitude >> 64);
  const auto bits = high != 0 ? 64 + std::bit_width(high) : std::bit_width(static_cast<uint64_t>(magnitude));
  const int length = static_cast<int>(bits + 7) / 8;
  std::array<char, 1 + sizeof(Int128)> bytes;
  const uint64_t words[2] = {__builtin_bswap64(static_cast<uint64_t>(value >> 64)),
                             __builtin_bswap64(static_cast<uint64_t>(value))};
  std::memcpy(bytes.data() + 1, words, sizeof words);
  const std::span encoded = std::span(bytes).last(static_cast<size_t>(length) + 1);
  encoded[0] = static_cast<char>(value < 0 ? 0x7F - length : 0x80 + length);
  out.append(encoded.data(), encoded.size());
}

void append_double(std::string& out, double value) {
  // Adding 0.0 turns -0.0 into 0.0.
  const auto bits = std::bit_cast<uint64_t>(value + 0.0);
  append_word(out, std::isnan(value) ? UINT64_MAX : (bits & sign_bit) != 0 ? ~bits : bits | sign_bit);
}

/// A 0 ends the string, so the bytes 0 and 1 are written as 1 1 and 1 2.
void append_string(std::string& out, std::string_view text) {
  if (std::ranges::none_of(text, [](unsigned char byte) { return byte <= 1; })) {
    out += text;
  } else {
    for (const char byte : text) {
      if (byte == 0 || byte == 1) {
        out += '\1';
        out += static_cast<char>(byte + 1);
      } else {
        out += byte;
      }
    }
  }
  out += '\0';
}

void append_part(std::string& out, const Vector& vector, size_t row);

void append_value(std::string& out, const Vector& vector, size_t row) {
  switch (vector.storage()) {
    case Storage::byte:
      out += static_cast<char>(vector.at<uint8_t>(row));
      return;
    case Storage::int64:
    case Storage::int128:
      return append_integer(out, vector.decimal_at(row));
    case Storage::float64:
      return append_double(out, vector.at<double>(row));
    case Storage::string:
      return append_string(out, vector.at<StringRef>(row).view());
    case Storage::list:
      for (uint32_t i = 0; i < vector.at<ListEntry>(row).length; ++i) {
        out += present;
        append_part(out, vector.children()[0], vector.at<ListEntry>(row).offset + i);
      }
      out += absent;
      return;
    case Storage::record:
      for (const Vector& field : vector.children()) {
        append_part(out, field, vector.slot(row));
      }
      return;
  }
}

void append_part(std::string& out, const Vector& vector, size_t row) {
  out += vector.is_null(row) ? absent : present;
  if (!vector.is_null(row)) {
    append_value(out, vector, row);
  }
}

void append_key(std::string& out, const Vector& vector, size_t row, SortOrder order) {
  if (vector.is_null(row)) {
    out += order.nulls_first ? absent : absent_last;
    return;
  }
  out += present;
  const size_t begin = out.size();
  append_value(out, vector, row);
  if (!order.ascending) {
    for (char& byte : std::span(out).subspan(begin)) {
      byte = static_cast<char>(~byte);
    }
  }
}

/// A row with the start of its key, which settles most comparisons without a look at the key itself.
struct Entry {
  static constexpr size_t prefix_size = 16;

  Entry() = default;
  Entry(std::string_view key, size_t row)
      : row(static_cast<uint32_t>(row)), longer(key.size() > prefix_size) {
    uint64_t words[2] = {};
    std::memcpy(words, key.data(), std::min(key.size(), prefix_size));
    high = __builtin_bswap64(words[0]);
    low = __builtin_bswap64(words[1]);
  }

  uint64_t high;
  uint64_t low;
  uint32_t row;
  bool longer;
};

/// Sorts by the highest bits in which the prefixes differ, then each bucket likewise. Comparisons, whose
/// branches are mispredicted, are left to small buckets and equal prefixes. `spare` is as long as `entries`.
template <class Before>
void radix_sort(std::span<Entry> entries, std::span<Entry> spare, const Before& before) {
  constexpr size_t fewest_entries = 32;
  constexpr int digit_bits = 8;
  uint64_t high_differs = 0;
  uint64_t low_differs = 0;
  if (entries.size() >= fewest_entries) {
    for (const Entry& entry : entries) {
      high_differs |= entry.high ^ entries[0].high;
      low_differs |= entry.low ^ entries[0].low;
    }
  }
  if (high_differs == 0 && low_differs == 0) {
    std::sort(entries.begin(), entries.end(), before);
    return;
  }
  const auto word = high_differs != 0 ? &Entry::high : &Entry::low;
  const auto width = static_cast<int>(std::bit_width(high_differs != 0 ? high_differs : low_differs));
  const auto digit = [word, shift = std::max(0, width - digit_bits)](const Entry& entry) {
    return static_cast<uint8_t>(entry.*word >> shift);
  };
  std::array<uint32_t, size_t{1} << digit_bits> ends{};
  for (const Entry& entry : entries) {
    ++ends[digit(entry)];
  }
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), 0U);
  for (const Entry& entry : entries) {
    spare[ends[digit(entry)]++] = entry;
  }
  std::ranges::copy(spare, entries.begin());
  uint32_t begin = 0;
  for (const uint32_t end : ends) {
    if (end - begin > 1) {
      radix_sort(entries.subspan(begin, end - begin), spare.first(end - begin), before);
    }
    begin = end;
  }
}

}  // namespace

EncodedKeys::EncodedKeys(std::span<const Vector> keys, std::span<const SortOrder> orders, size_t rows) {
  ends_.reserve(rows);
  for (size_t row = 0; row < rows; ++row) {
    for (size_t key = 0; key < keys.size(); ++key) {
      append_key(bytes_, keys[key], row, orders[key]);
    }
    ends_.push_back(bytes_.size());
  }
}

Selection EncodedKeys::sorted_rows(size_t most) const {
  std::vector<Entry> entries;
  entries.reserve(size());
  for (size_t row = 0; row < size(); ++row) {
    entries.emplace_back((*this)[row], row);
  }
  const auto before = [this](const Entry& a, const Entry& b) {
    if (a.high != b.high || a.low != b.low) {
      return a.high != b.high ? a.high < b.high : a.low < b.low;
    }
    // No key is the start of another, so equal prefixes mean that both keys are longer or neither is.
    const int order = a.longer ? (*this)[a.row].compare((*this)[b.row]) : 0;
    return order != 0 ? order < 0 : a.row < b.row;
  };
  const auto end = entries.begin() + static_cast<ptrdiff_t>(std::min(most, size()));
  std::nth_element(entries.begin(), end, entries.end(), before);
  const std::span best(entries.begin(), end);
  const auto spare = std::make_unique_for_overwrite<Entry[]>(best.size());
  radix_sort(best, {spare.get(), best.size()}, before);
  Selection rows(std::min(most, size()));
  std::transform(entries.begin(), end, rows.data(), [](const Entry& entry) { return entry.row; });
  return rows;
}

}  // namespace hq
