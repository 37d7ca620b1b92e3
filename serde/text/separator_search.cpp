#include "serde/text/separator_search.hpp"

#include <bit>
#include <cstring>
#include <vector>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace hq {
namespace {

static_assert(std::endian::native == std::endian::little);

/// One bit for each byte of a block.
struct BlockMasks {
  uint64_t separators = 0;
  uint64_t line_feeds = 0;
  uint64_t carriage_returns = 0;
  uint64_t above_ascii = 0;
};

uint64_t load_word(const void* bytes) {
  uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

/// For any processor: the compiler maps the 16-byte comparisons to what there is.
struct Portable {
  using Bytes = char __attribute__((vector_size(16)));

  template <class Lanes>
  static uint64_t top_bits(Lanes lanes) {
    constexpr uint64_t tops = 0x8080808080808080;
    constexpr uint64_t gather = 0x0002040810204081;
    const auto* bytes = reinterpret_cast<const char*>(&lanes);
    return ((load_word(bytes) & tops) * gather) >> 56 | ((load_word(bytes + 8) & tops) * gather) >> 56 << 8;
  }

  static BlockMasks masks(const char* block, SearchedBytes bytes) {
    BlockMasks masks;
    for (size_t at = 0; at < search_block_bytes; at += sizeof(Bytes)) {
      Bytes text;
      std::memcpy(&text, block + at, sizeof text);
      masks.separators |= top_bits(text == bytes.separator) << at;
      masks.line_feeds |= top_bits(text == bytes.line_feed) << at;
      masks.carriage_returns |= top_bits(text == bytes.carriage_return) << at;
      masks.above_ascii |= top_bits(text) << at;
    }
    return masks;
  }

  /// The place of the set bit that has `rank` set bits below it.
  static uint32_t select_bit(uint64_t word, uint32_t rank) {
    for (; rank > 0; --rank) {
      word &= word - 1;
    }
    return static_cast<uint32_t>(std::countr_zero(word));
  }
};

uint32_t count_bits(uint64_t word) {
  return static_cast<uint32_t>(std::popcount(word));
}

/// Lists two places whether or not there are as many, which is cheaper than a branch that cannot be foreseen.
void list_two_bits(uint64_t& bits, uint32_t base, uint32_t* places) {
  places[0] = base + static_cast<uint32_t>(std::countr_zero(bits));
  bits &= bits - 1;
  places[1] = base + static_cast<uint32_t>(std::countr_zero(bits));
  bits &= bits - 1;
}

template <class Processor>
SearchResult mark(const char* text, size_t blocks, SearchedBytes bytes, uint64_t* bitmap, uint32_t* breaks) {
  uint32_t* next_break = breaks;
  uint64_t carriage_returns = 0;
  uint64_t above_ascii = 0;
  for (size_t block = 0; block < blocks; ++block) {
    const auto base = static_cast<uint32_t>(block * search_block_bytes);
    const BlockMasks masks = Processor::masks(text + base, bytes);
    uint64_t ends = masks.line_feeds | masks.carriage_returns;
    bitmap[block] = masks.separators | ends;
    carriage_returns |= masks.carriage_returns;
    above_ascii |= masks.above_ascii;

    const uint32_t count = count_bits(ends);
    list_two_bits(ends, base, next_break);
    for (uint32_t* more = next_break + 2; ends != 0; more += 2) {
      list_two_bits(ends, base, more);
    }
    next_break += count;
  }
  return {static_cast<size_t>(next_break - breaks), carriage_returns != 0, above_ascii == 0};
}

/// The place after the `count`th mark from `from` on, or any place past `limit` if that is past it.
template <class Processor>
uint32_t pass_marks(const uint8_t* bitmap, uint32_t from, uint32_t count, uint32_t limit) {
  uint32_t base = from & ~7U;
  const uint64_t first = load_word(bitmap + base / 8) & (~uint64_t{0} << (from % 8));
  const uint64_t second = load_word(bitmap + base / 8 + 8);
  // Which of the first two words has the mark differs from line to line, so choose without a branch.
  const uint32_t in_first = count_bits(first);
  const uint64_t go_on = in_first < count ? ~uint64_t{0} : 0;
  uint64_t word = first ^ ((first ^ second) & go_on);
  count -= in_first & static_cast<uint32_t>(go_on);
  base += 64 & static_cast<uint32_t>(go_on);
  while (count_bits(word) < count) {
    count -= count_bits(word);
    base += 64;
    if (base > limit) {
      return base;
    }
    word = load_word(bitmap + base / 8);
  }
  return base + Processor::select_bit(word, count - 1) + 1;
}

/// How far the next mark is. There is one.
uint32_t distance_to_mark(const uint8_t* bitmap, uint32_t from) {
  uint64_t word = load_word(bitmap + from / 8) >> (from % 8);
  uint32_t base = from;
  while (word == 0) [[unlikely]] {
    base = (base & ~7U) + 64;
    word = load_word(bitmap + base / 8);
  }
  return base - from + static_cast<uint32_t>(std::countr_zero(word));
}

template <class Processor, bool Skips>
void find_fields(FieldSearch search, std::span<const uint32_t> rows, FieldSpan* spans) {
  const auto* bitmap = reinterpret_cast<const uint8_t*>(search.bitmap);
  const auto skip = static_cast<uint32_t>(search.skip);
  for (const uint32_t row : rows) {
    const uint32_t line_end = search.line_ends[row];
    uint32_t begin = search.from[row];
    if constexpr (Skips) {
      begin = pass_marks<Processor>(bitmap, begin, skip, line_end);
    }
    if (begin <= line_end) [[likely]] {
      const uint32_t size = distance_to_mark(bitmap, begin);
      *spans++ = {begin, size};
      search.next[row] = begin + size + 1;
    } else {
      *spans++ = {line_end, FieldSpan::missing};
      search.next[row] = line_end + 1;
    }
  }
}

template <class Processor>
void find_fields(const FieldSearch& search, std::span<const uint32_t> rows, FieldSpan* spans) {
  if (search.skip == 0) {
    find_fields<Processor, false>(search, rows, spans);
  } else {
    find_fields<Processor, true>(search, rows, spans);
  }
}

#if defined(__x86_64__)

// `flatten` compiles the loops above into these functions, and so for their instructions.
#define HQ_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt"), flatten))
#define HQ_AVX512 __attribute__((target("avx512f,avx512bw,bmi,bmi2,popcnt"), flatten))

struct Avx2 {
  HQ_AVX2 static uint64_t top_bits(__m256i low, __m256i high) {
    return uint64_t{static_cast<uint32_t>(_mm256_movemask_epi8(high))} << 32 |
           static_cast<uint32_t>(_mm256_movemask_epi8(low));
  }

  HQ_AVX2 static uint64_t matches(__m256i low, __m256i high, char byte) {
    const __m256i wanted = _mm256_set1_epi8(byte);
    return top_bits(_mm256_cmpeq_epi8(low, wanted), _mm256_cmpeq_epi8(high, wanted));
  }

  HQ_AVX2 static BlockMasks masks(const char* block, SearchedBytes bytes) {
    const __m256i low = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(block));
    const __m256i high = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(block) + 1);
    return {matches(low, high, bytes.separator), matches(low, high, bytes.line_feed),
            matches(low, high, bytes.carriage_return), top_bits(low, high)};
  }

  HQ_AVX2 static uint32_t select_bit(uint64_t word, uint32_t rank) {
    return static_cast<uint32_t>(_tzcnt_u64(_pdep_u64(uint64_t{1} << rank, word)));
  }
};

struct Avx512 {
  HQ_AVX512 static BlockMasks masks(const char* block, SearchedBytes bytes) {
    const __m512i text = _mm512_loadu_si512(block);
    return {_mm512_cmpeq_epi8_mask(text, _mm512_set1_epi8(bytes.separator)),
            _mm512_cmpeq_epi8_mask(text, _mm512_set1_epi8(bytes.line_feed)),
            _mm512_cmpeq_epi8_mask(text, _mm512_set1_epi8(bytes.carriage_return)), _mm512_movepi8_mask(text)};
  }
};

HQ_AVX2 SearchResult mark_avx2(const char* text, size_t blocks, SearchedBytes bytes, uint64_t* bitmap,
                               uint32_t* breaks) {
  return mark<Avx2>(text, blocks, bytes, bitmap, breaks);
}

HQ_AVX512 SearchResult mark_avx512(const char* text, size_t blocks, SearchedBytes bytes, uint64_t* bitmap,
                                   uint32_t* breaks) {
  return mark<Avx512>(text, blocks, bytes, bitmap, breaks);
}

HQ_AVX2 void find_fields_avx2(const FieldSearch& search, std::span<const uint32_t> rows, FieldSpan* spans) {
  find_fields<Avx2>(search, rows, spans);
}

#endif

std::vector<SeparatorSearch> detect_searches() {
  std::vector<SeparatorSearch> searches;
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
    if (__builtin_cpu_supports("avx512bw")) {
      searches.push_back({"avx512", mark_avx512, find_fields_avx2});
    }
    searches.push_back({"avx2", mark_avx2, find_fields_avx2});
  }
#endif
  searches.push_back({"portable", mark<Portable>, find_fields<Portable>});
  return searches;
}

}  // namespace

std::span<const SeparatorSearch> separator_searches() {
  static const std::vector<SeparatorSearch> searches = detect_searches();
  return searches;
}

}  // namespace hq
