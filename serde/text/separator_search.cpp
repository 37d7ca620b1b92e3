#include "serde/text/separator_search.hpp"

#include <array>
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

/// The bytes that a word has bits for. A block is two such stretches.
constexpr uint32_t stretch_bytes = 64;

/// One bit for each byte of a stretch.
struct StretchMasks {
  uint64_t marks = 0;
  uint64_t ends = 0;
};

uint32_t count_bits(uint64_t bits) {
  return static_cast<uint32_t>(std::popcount(bits));
}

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
class Portable {
 public:
  explicit Portable(SearchedBytes bytes) : bytes_(bytes) {}

  /// Lists the marks of the stretch at `base`.
  StretchMasks search(const char* text, uint32_t base, uint32_t* places) {
    StretchMasks masks;
    for (uint32_t at = 0; at < stretch_bytes; at += sizeof(Bytes)) {
      Bytes some;
      std::memcpy(&some, text + base + at, sizeof some);
      const auto returns = some == bytes_.carriage_return;
      const auto ends = returns | (some == bytes_.line_feed);
      masks.ends |= top_bits(ends) << at;
      masks.marks |= top_bits(ends | (some == bytes_.separator)) << at;
      returns_ |= reinterpret_cast<Bytes>(returns);
      all_bytes_ |= some;
    }
    list_bits<6>(masks.marks, base, places);
    return masks;
  }

  /// Bit i tells whether the stretch's mark number i is a line break.
  static uint64_t breaks_among(StretchMasks masks) {
    uint64_t breaks = 0;
    for (uint64_t ends = masks.ends; ends != 0; ends &= ends - 1) {
      breaks |= uint64_t{1} << count_bits(masks.marks & ~ends & (ends - 1));
    }
    return breaks;
  }

  bool saw_carriage_return() const { return top_bits(returns_) != 0; }
  bool saw_only_ascii() const { return top_bits(all_bytes_) == 0; }

 private:
  using Bytes = char __attribute__((vector_size(16)));

  template <class Lanes>
  static uint64_t top_bits(Lanes lanes) {
    constexpr uint64_t tops = 0x8080808080808080;
    constexpr uint64_t gather = 0x0002040810204081;
    std::array<uint64_t, 2> halves{};
    std::memcpy(halves.data(), &lanes, sizeof halves);
    return ((halves[0] & tops) * gather) >> 56 | ((halves[1] & tops) * gather) >> 56 << 8;
  }

  SearchedBytes bytes_;
  Bytes returns_{};
  Bytes all_bytes_{};
};

template <class Processor>
SearchResult mark(const char* text, size_t blocks, SearchedBytes bytes, uint32_t* marks, uint32_t* breaks) {
  Processor processor(bytes);
  uint32_t mark_count = 0;
  uint32_t* next_break = breaks;
  const auto list_breaks = [&](uint64_t bits, uint32_t marks_before) {
    list_bits<2>(bits, marks_before + 1, next_break);
    next_break += count_bits(bits);
  };
  for (uint32_t base = 0; base < blocks * search_block_bytes; base += search_block_bytes) {
    __builtin_prefetch(text + base + prefetch_distance);
    __builtin_prefetch(text + base + prefetch_distance + stretch_bytes);
    const StretchMasks first = processor.search(text, base, marks + mark_count);
    const uint32_t in_first = count_bits(first.marks);
    const StretchMasks second = processor.search(text, base + stretch_bytes, marks + mark_count + in_first);
    const uint32_t in_both = in_first + count_bits(second.marks);
    if (in_both < 64) [[likely]] {
      list_breaks(Processor::breaks_among(first) | Processor::breaks_among(second) << in_first, mark_count);
    } else {
      list_breaks(Processor::breaks_among(first), mark_count);
      list_breaks(Processor::breaks_among(second), mark_count + in_first);
    }
    mark_count += in_both;
  }
  return {mark_count, static_cast<size_t>(next_break - breaks), processor.saw_carriage_return(),
          processor.saw_only_ascii()};
}

#if defined(__x86_64__)

// `flatten` compiles the loop above into these functions, and so for their instructions.
#define HQ_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt"), flatten))
#define HQ_AVX512 __attribute__((target("avx512f,avx512bw,avx512vbmi2,bmi,bmi2,popcnt"), flatten))

class Avx2 {
 public:
  HQ_AVX2 explicit Avx2(SearchedBytes bytes)
      : separators_(_mm256_set1_epi8(bytes.separator)),
        line_feeds_(_mm256_set1_epi8(bytes.line_feed)),
        carriage_returns_(_mm256_set1_epi8(bytes.carriage_return)) {}

  HQ_AVX2 StretchMasks search(const char* text, uint32_t base, uint32_t* places) {
    const StretchMasks low = masks_of(text + base);
    const StretchMasks high = masks_of(text + base + sizeof(__m256i));
    const StretchMasks masks{low.marks | high.marks << 32, low.ends | high.ends << 32};
    list_bits<6>(masks.marks, base, places);
    return masks;
  }

  HQ_AVX2 static uint64_t breaks_among(StretchMasks masks) { return _pext_u64(masks.ends, masks.marks); }
  HQ_AVX2 bool saw_carriage_return() const { return _mm256_movemask_epi8(returns_) != 0; }
  HQ_AVX2 bool saw_only_ascii() const { return _mm256_movemask_epi8(all_bytes_) == 0; }

 private:
  HQ_AVX2 StretchMasks masks_of(const char* half) {
    const __m256i some = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(half));
    const __m256i returns = _mm256_cmpeq_epi8(some, carriage_returns_);
    const __m256i ends = returns | _mm256_cmpeq_epi8(some, line_feeds_);
    returns_ |= returns;
    all_bytes_ |= some;
    return {static_cast<uint32_t>(_mm256_movemask_epi8(ends | _mm256_cmpeq_epi8(some, separators_))),
            static_cast<uint32_t>(_mm256_movemask_epi8(ends))};
  }

  __m256i separators_;
  __m256i line_feeds_;
  __m256i carriage_returns_;
  __m256i returns_{};
  __m256i all_bytes_{};
};

class Avx512 {
 public:
  HQ_AVX512 explicit Avx512(SearchedBytes bytes)
      : separators_(_mm512_set1_epi8(bytes.separator)),
        line_feeds_(_mm512_set1_epi8(bytes.line_feed)),
        carriage_returns_(_mm512_set1_epi8(bytes.carriage_return)) {}

  /// Stretches come in order, from the text's start.
  HQ_AVX512 StretchMasks search(const char* text, uint32_t base, uint32_t* places) {
    const __m512i some = _mm512_loadu_si512(text + base);
    const __mmask64 returns = _mm512_cmpeq_epi8_mask(some, carriage_returns_);
    const __mmask64 ends = _kor_mask64(returns, _mm512_cmpeq_epi8_mask(some, line_feeds_));
    const __mmask64 marks = _kor_mask64(ends, _mm512_cmpeq_epi8_mask(some, separators_));
    returns_ = _kor_mask64(returns_, returns);
    all_bytes_ |= some;
    list_marks(marks, places);
    bases_ = _mm512_add_epi32(bases_, _mm512_set1_epi32(stretch_bytes));
    return {marks, ends};
  }

  HQ_AVX512 static uint64_t breaks_among(StretchMasks masks) { return Avx2::breaks_among(masks); }
  bool saw_carriage_return() const { return returns_ != 0; }
  HQ_AVX512 bool saw_only_ascii() const { return _mm512_movepi8_mask(all_bytes_) == 0; }

 private:
  /// Packs the numbers of the marked bytes together, and widens them sixteen at a time.
  HQ_AVX512 void list_marks(__mmask64 marks, uint32_t* places) const {
    constexpr __mmask16 all = 0xffff;
    const __m512i numbers =
        _mm512_set_epi64(0x3f3e3d3c3b3a3938, 0x3736353433323130, 0x2f2e2d2c2b2a2928, 0x2726252423222120,
                         0x1f1e1d1c1b1a1918, 0x1716151413121110, 0x0f0e0d0c0b0a0908, 0x0706050403020100);
    // Merging into `numbers` avoids a false dependency that the zeroing form has on AMD processors.
    __m512i packed = _mm512_mask_compress_epi8(numbers, marks, numbers);
    for (int left = std::popcount(marks);; left -= 16, places += 16) {
      const __m128i first = _mm512_maskz_extracti32x4_epi32(0xf, packed, 0);
      _mm512_storeu_si512(places, _mm512_add_epi32(_mm512_maskz_cvtepu8_epi32(all, first), bases_));
      if (left <= 16) [[likely]] {
        return;
      }
      packed = _mm512_maskz_alignr_epi32(all, packed, packed, 4);
    }
  }

  __m512i separators_;
  __m512i line_feeds_;
  __m512i carriage_returns_;
  __m512i bases_{};
  __m512i all_bytes_{};
  __mmask64 returns_ = 0;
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
