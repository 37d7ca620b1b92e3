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

/// A mapped file comes from main memory, and the processor does not look ahead across pages by itself.
constexpr size_t prefetch_distance = 2048;

/// One bit for each byte of a block.
struct BlockMasks {
  uint64_t separators = 0;
  uint64_t line_feeds = 0;
  uint64_t carriage_returns = 0;
  uint64_t above_ascii = 0;
};

/// Lists `Group` places at a time whether or not there are as many, which is cheaper than a branch that
/// cannot be foreseen.
template <int Group>
void list_bits(uint64_t bits, uint32_t base, uint32_t* places) {
  do {
#pragma GCC unroll 8
    for (int i = 0; i < Group; ++i) {
      // The top bit spares the test for zero, which the compiler would make a branch.
      uint32_t place = base + static_cast<uint32_t>(__builtin_ctzll(bits | uint64_t{1} << 63));
      asm("" : "+r"(place));  // keeps the compiler from packing them into a vector, which is slower
      *places++ = place;
      bits &= bits - 1;
    }
  } while (bits != 0);
}

/// For any processor: the compiler maps the 16-byte comparisons to what there is.
struct Portable {
  using Bytes = char __attribute__((vector_size(16)));

  template <class Lanes>
  static uint64_t top_bits(Lanes lanes) {
    constexpr uint64_t tops = 0x8080808080808080;
    constexpr uint64_t gather = 0x0002040810204081;
    uint64_t halves[2];
    std::memcpy(halves, &lanes, sizeof halves);
    return ((halves[0] & tops) * gather) >> 56 | ((halves[1] & tops) * gather) >> 56 << 8;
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

  static void list_marks(uint64_t marks, uint32_t base, uint32_t* places) {
    list_bits<6>(marks, base, places);
  }

  /// Bit i tells whether the block's mark number i is a line break.
  static uint64_t breaks_among(uint64_t ends, uint64_t marks) {
    uint64_t breaks = 0;
    for (; ends != 0; ends &= ends - 1) {
      breaks |= uint64_t{1} << std::popcount(marks & ~ends & (ends - 1));
    }
    return breaks;
  }
};

template <class Processor>
SearchResult mark(const char* text, size_t blocks, SearchedBytes bytes, uint32_t* marks, uint32_t* breaks) {
  uint32_t mark_count = 0;
  uint32_t* next_break = breaks;
  uint64_t carriage_returns = 0;
  uint64_t above_ascii = 0;
  for (size_t base = 0; base < blocks * search_block_bytes; base += search_block_bytes) {
    __builtin_prefetch(text + base + prefetch_distance);
    const BlockMasks masks = Processor::masks(text + base, bytes);
    const uint64_t ends = masks.line_feeds | masks.carriage_returns;
    const uint64_t all = masks.separators | ends;
    carriage_returns |= masks.carriage_returns;
    above_ascii |= masks.above_ascii;

    Processor::list_marks(all, static_cast<uint32_t>(base), marks + mark_count);
    list_bits<2>(Processor::breaks_among(ends, all), mark_count + 1, next_break);
    mark_count += static_cast<uint32_t>(std::popcount(all));
    next_break += std::popcount(ends);
  }
  return {mark_count, static_cast<size_t>(next_break - breaks), carriage_returns != 0, above_ascii == 0};
}

#if defined(__x86_64__)

// `flatten` compiles the loop above into these functions, and so for their instructions.
#define HQ_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt"), flatten))
#define HQ_AVX512 __attribute__((target("avx512f,avx512bw,avx512vbmi2,bmi,bmi2,popcnt"), flatten))

struct Avx2 : Portable {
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

  HQ_AVX2 static uint64_t breaks_among(uint64_t ends, uint64_t marks) { return _pext_u64(ends, marks); }
};

struct Avx512 : Avx2 {
  HQ_AVX512 static BlockMasks masks(const char* block, SearchedBytes bytes) {
    const __m512i text = _mm512_loadu_si512(block);
    return {_mm512_cmpeq_epi8_mask(text, _mm512_set1_epi8(bytes.separator)),
            _mm512_cmpeq_epi8_mask(text, _mm512_set1_epi8(bytes.line_feed)),
            _mm512_cmpeq_epi8_mask(text, _mm512_set1_epi8(bytes.carriage_return)), _mm512_movepi8_mask(text)};
  }

  /// Packs the numbers of the marked bytes together, and widens them sixteen at a time.
  HQ_AVX512 static void list_marks(uint64_t marks, uint32_t base, uint32_t* places) {
    constexpr __mmask16 all = 0xffff;
    const __m512i numbers =
        _mm512_set_epi64(0x3f3e3d3c3b3a3938, 0x3736353433323130, 0x2f2e2d2c2b2a2928, 0x2726252423222120,
                         0x1f1e1d1c1b1a1918, 0x1716151413121110, 0x0f0e0d0c0b0a0908, 0x0706050403020100);
    const __m512i bases = _mm512_set1_epi32(static_cast<int>(base));
    // Merging into `numbers` avoids a false dependency that the zeroing form has on AMD processors.
    __m512i packed = _mm512_mask_compress_epi8(numbers, marks, numbers);
    for (int left = std::popcount(marks);; left -= 16, places += 16) {
      const __m128i first = _mm512_maskz_extracti32x4_epi32(0xf, packed, 0);
      _mm512_storeu_si512(places, _mm512_add_epi32(_mm512_maskz_cvtepu8_epi32(all, first), bases));
      if (left <= 16) [[likely]] {
        return;
      }
      packed = _mm512_maskz_alignr_epi32(all, packed, packed, 4);
    }
  }
};

HQ_AVX2 SearchResult mark_avx2(const char* text, size_t blocks, SearchedBytes bytes, uint32_t* marks,
                               uint32_t* breaks) {
  return mark<Avx2>(text, blocks, bytes, marks, breaks);
}

HQ_AVX512 SearchResult mark_avx512(const char* text, size_t blocks, SearchedBytes bytes, uint32_t* marks,
                                   uint32_t* breaks) {
  return mark<Avx512>(text, blocks, bytes, marks, breaks);
}

#endif

std::vector<SeparatorSearch> detect_searches() {
  std::vector<SeparatorSearch> searches;
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi2")) {
      searches.push_back({"avx512", mark_avx512});
    }
    searches.push_back({"avx2", mark_avx2});
  }
#endif
  searches.push_back({"portable", mark<Portable>});
  return searches;
}

}  // namespace

std::span<const SeparatorSearch> separator_searches() {
  static const std::vector<SeparatorSearch> searches = detect_searches();
  return searches;
}

}  // namespace hq
