#include "core/sort_key.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <numeric>
#include <utility>

#include "core/buffer.hpp"

namespace hq {
namespace {

constexpr uint64_t sign_bit = uint64_t{1} << 63;
constexpr size_t prefix_size = 16;
constexpr char absent = 0;
constexpr char present = 1;
constexpr char absent_last = 2;

/// Bytes that grow a few at a time, which std::string does through a library call.
class KeyBytes {
 public:
  size_t size() const { return size_; }
  char* data() { return bytes_.data(); }

  /// Where at least `count` bytes may be written. `advance` says how many of them count.
  char* room(size_t count) {
    if (size_ + count > bytes_.size()) {
      bytes_.resize(2 * (size_ + count));
    }
    return bytes_.data() + size_;
  }
  void advance(size_t count) { size_ += count; }

  void operator+=(char byte) {
    *room(1) = byte;
    advance(1);
  }
  void operator+=(std::string_view text) {
    std::ranges::copy(text, room(text.size()));
    advance(text.size());
  }

  /// With padding, so that `Entry` may read a whole prefix at any key.
  std::string finish() {
    room(prefix_size);
    return std::move(bytes_);
  }

 private:
  std::string bytes_;
  size_t size_ = 0;
};

/// The lowest `length` bytes, highest first.
void encode_word(KeyBytes& out, uint64_t word, size_t length = sizeof(uint64_t)) {
  const uint64_t big_endian = __builtin_bswap64(word << ((64 - 8 * length) % 64));
  std::memcpy(out.room(sizeof big_endian), &big_endian, sizeof big_endian);
  out.advance(length);
}

/// A byte that tells sign and length, then only the bytes that matter: short keys sort within the prefix.
void encode_integer(KeyBytes& out, Int128 value) {
  const auto magnitude = static_cast<UInt128>(value < 0 ? ~value : value);
  const auto high = static_cast<uint64_t>(magnitude >> 64);
  const auto bits = high != 0 ? 64 + std::bit_width(high) : std::bit_width(static_cast<uint64_t>(magnitude));
  const size_t length = static_cast<size_t>(bits + 7) / 8;
  out += static_cast<char>(value < 0 ? 0x7F - length : 0x80 + length);
  if (high != 0) {
    encode_word(out, static_cast<uint64_t>(value >> 64), length - sizeof(uint64_t));
  }
  encode_word(out, static_cast<uint64_t>(value), std::min(length, sizeof(uint64_t)));
}

void encode_double(KeyBytes& out, double value) {
  // Adding 0.0 turns -0.0 into 0.0.
  const auto bits = std::bit_cast<uint64_t>(value + 0.0);
  encode_word(out, std::isnan(value) ? UINT64_MAX : (bits & sign_bit) != 0 ? ~bits : bits | sign_bit);
}

/// A 0 ends the string, so the bytes 0 and 1 are written as 1 1 and 1 2.
void encode_string(KeyBytes& out, std::string_view text) {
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

void encode_part(KeyBytes& out, const Vector& vector, size_t row);

void encode_value(KeyBytes& out, const Vector& vector, size_t row) {
  switch (vector.storage()) {
    case Storage::byte:
      out += static_cast<char>(vector.at<uint8_t>(row));
      return;
    case Storage::int64:
    case Storage::int128:
      return encode_integer(out, vector.decimal_at(row));
    case Storage::float64:
      return encode_double(out, vector.at<double>(row));
    case Storage::string:
      return encode_string(out, vector.at<StringRef>(row).view());
    case Storage::list:
      for (uint32_t i = 0; i < vector.at<ListEntry>(row).length; ++i) {
        out += present;
        encode_part(out, vector.children()[0], vector.at<ListEntry>(row).offset + i);
      }
      out += absent;
      return;
    case Storage::record:
      for (const Vector& field : vector.children()) {
        encode_part(out, field, vector.slot(row));
      }
      return;
  }
}

void encode_part(KeyBytes& out, const Vector& vector, size_t row) {
  out += vector.is_null(row) ? absent : present;
  if (!vector.is_null(row)) {
    encode_value(out, vector, row);
  }
}

void encode_key(KeyBytes& out, const Vector& vector, size_t row, SortOrder order) {
  if (vector.is_null(row)) {
    out += order.nulls_first ? absent : absent_last;
    return;
  }
  out += present;
  const size_t begin = out.size();
  encode_value(out, vector, row);
  if (!order.ascending) {
    for (char& byte : std::span(out.data(), out.size()).subspan(begin)) {
      byte = static_cast<char>(~byte);
    }
  }
}

/// A row with the start of its key, which settles most comparisons without a look at the key itself.
struct Entry {
  Entry() = default;
  Entry(std::string_view key, size_t row)
      : row(static_cast<uint32_t>(row)), longer(key.size() > prefix_size) {
    uint64_t words[2];
    std::memcpy(words, key.data(), prefix_size);
    const UInt128 mask = key.size() >= prefix_size ? ~UInt128{0} : ~(~UInt128{0} >> (8 * key.size()));
    high = __builtin_bswap64(words[0]) & static_cast<uint64_t>(mask >> 64);
    low = __builtin_bswap64(words[1]) & static_cast<uint64_t>(mask);
  }

  UInt128 prefix() const { return UInt128{high} << 64 | low; }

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
  KeyBytes bytes;
  ends_.reserve(rows);
  for (size_t row = 0; row < rows; ++row) {
    for (size_t key = 0; key < keys.size(); ++key) {
      encode_key(bytes, keys[key], row, orders[key]);
    }
    ends_.push_back(bytes.size());
  }
  bytes_ = bytes.finish();
}

Selection EncodedKeys::sorted_rows(size_t most) const {
  const size_t wanted = std::min(most, size());
  const std::shared_ptr<void> buffer = allocate_buffer((size() + wanted) * sizeof(Entry));
  const std::span entries(static_cast<Entry*>(buffer.get()), size());
  for (size_t row = 0; row < size(); ++row) {
    entries[row] = Entry((*this)[row], row);
  }
  const auto before = [this](const Entry& a, const Entry& b) {
    if (a.high != b.high || a.low != b.low) {
      return a.high != b.high ? a.high < b.high : a.low < b.low;
    }
    // No key is the start of another, so equal prefixes mean that both keys are longer or neither is.
    const int order = a.longer ? (*this)[a.row].compare((*this)[b.row]) : 0;
    return order != 0 ? order < 0 : a.row < b.row;
  };
  const auto end = entries.begin() + static_cast<ptrdiff_t>(wanted);
  std::nth_element(entries.begin(), end, entries.end(), before);
  radix_sort(entries.first(wanted), {entries.data() + size(), wanted}, before);
  Selection rows(wanted);
  std::transform(entries.begin(), end, rows.data(), [](const Entry& entry) { return entry.row; });
  return rows;
}

std::vector<uint32_t> EncodedKeys::ranges_among(const EncodedKeys& bounds) const {
  std::vector<UInt128> prefixes(bounds.size());
  for (size_t bound = 0; bound < bounds.size(); ++bound) {
    prefixes[bound] = Entry(bounds[bound], bound).prefix();
  }
  std::vector<uint32_t> ranges(size());
  for (size_t row = 0; row < size() && !prefixes.empty(); ++row) {
    const std::string_view key = (*this)[row];
    const UInt128 prefix = Entry(key, row).prefix();
    // A binary search whose number of steps is fixed, so that it has no branch to mispredict.
    size_t last = 0;
    const auto is_reached = [&](size_t bound) {
      return prefixes[bound] == prefix ? bounds[bound] <= key : prefixes[bound] < prefix;
    };
    for (size_t left = prefixes.size(); left > 1; left -= left / 2) {
      last += static_cast<size_t>(is_reached(last + left / 2)) * (left / 2);
    }
    ranges[row] = static_cast<uint32_t>(last + static_cast<size_t>(is_reached(last)));
  }
  return ranges;
}

}  // namespace hq
