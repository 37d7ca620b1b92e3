#include "serde/columnar/flat_parquet/snappy_block.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace hq {
namespace {

/// The low two bits of an element's tag.
enum ElementKind : uint8_t { literal, near_copy, copy, far_copy };

constexpr size_t short_element = 16;
constexpr size_t longest_copy = 64;
/// A tag with a larger length says how many bytes of length follow.
constexpr size_t longest_tagged_literal = 60;

struct TagMeaning {
  uint8_t length;
  /// A copy from less far back than this overlaps itself.
  uint8_t least_offset;
  uint16_t offset_high_bits;
  /// The bits after the tag that hold the offset.
  uint32_t offset_mask;
};

constexpr std::array<TagMeaning, 256> tag_meanings = [] {
  std::array<TagMeaning, 256> meanings{};
  for (unsigned tag = 0; tag < meanings.size(); ++tag) {
    const unsigned kind = tag & 3;
    const auto length = static_cast<uint8_t>(kind == near_copy ? (tag >> 2 & 7) + 4 : (tag >> 2) + 1);
    meanings[tag] = {length, kind == literal ? uint8_t{0} : length,
                     static_cast<uint16_t>(kind == near_copy ? tag >> 5 << 8 : 0),
                     kind == far_copy ? UINT32_MAX : (1U << 8 * kind) - 1};
  }
  return meanings;
}();

uint32_t word_at(const uint8_t* bytes) {
  uint32_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

template <size_t size>
void move_bytes(uint8_t* to, const uint8_t* from) {
  std::array<uint8_t, size> bytes;
  std::memcpy(bytes.data(), from, size);
  std::memcpy(to, bytes.data(), size);
}

/// May write up to `longest_copy` bytes, whatever `length` is.
void copy_back(uint8_t* out, size_t offset, size_t length) {
  const uint8_t* from = out - offset;
  if (offset >= length) {
    return move_bytes<longest_copy>(out, from);
  }
  constexpr size_t word_size = sizeof(uint64_t);
  if (offset <= word_size && std::has_single_bit(offset)) {
    // A run of one number. Reading back what has just been written would stall on each word.
    uint64_t word = 0;
    std::memcpy(&word, from, word_size);
    word &= UINT64_MAX >> (64 - 8 * offset);
    for (size_t bits = 8 * offset; bits < 64; bits *= 2) {
      word |= word << bits;
    }
    for (size_t i = 0; i < longest_copy; i += word_size) {
      std::memcpy(out + i, &word, word_size);
    }
    return;
  }
  for (size_t i = 0; offset >= word_size && i < length; i += word_size) {
    move_bytes<word_size>(out + i, from + i);
  }
  for (size_t i = 0; offset < word_size && i < length; ++i) {
    out[i] = from[i];
  }
}

struct Ends {
  const uint8_t* in;
  uint8_t* out;
};

/// Takes any one element. Null pointers mean that it is not valid.
[[gnu::noinline]] Ends any_element(Ends at, Ends end, const uint8_t* out_begin) {
  const uint8_t tag = *at.in++;
  const TagMeaning meaning = tag_meanings[tag];
  size_t length = meaning.length;
  const auto room = static_cast<size_t>(end.out - at.out);
  if ((tag & 3) == literal) {
    if (length > longest_tagged_literal) {
      const size_t bytes = length - longest_tagged_literal;
      length = (word_at(at.in) & ((uint64_t{1} << 8 * bytes) - 1)) + 1;
      at.in += bytes;
    }
    if (at.in > end.in || length > static_cast<size_t>(end.in - at.in) || length > room) {
      return {};
    }
    std::memcpy(at.out, at.in, length);
    return {at.in + length, at.out + length};
  }
  const size_t offset = (word_at(at.in) & meaning.offset_mask) | meaning.offset_high_bits;
  if (offset == 0 || offset > static_cast<size_t>(at.out - out_begin) || length > room) {
    return {};
  }
  copy_back(at.out, offset, length);
  return {at.in + ((tag & 3) == far_copy ? sizeof(uint32_t) : tag & 3), at.out + length};
}

/// Where an element's bytes come from, and the element after it.
struct Step {
  const uint8_t* from;
  const uint8_t* next;
  size_t next_tag;
};

/// The kinds alternate at random, so this must not become the branch that GCC makes of it on x86.
Step step_for(size_t kind, Step of_copy, const Step& of_literal) {
#ifdef __x86_64__
  asm("test %3, %3; cmovz %4, %0; cmovz %5, %1; cmovz %6, %2"
      : "+&r"(of_copy.from), "+&r"(of_copy.next), "+&r"(of_copy.next_tag)
      : "r"(kind), "r"(of_literal.from), "r"(of_literal.next), "r"(of_literal.next_tag)
      : "cc");
  return of_copy;
#else
  return kind == literal ? of_literal : of_copy;
#endif
}

}  // namespace

bool decompress_snappy_block(std::string_view input, std::span<char> output) {
  const auto* in = reinterpret_cast<const uint8_t*>(input.data());
  auto* const out_begin = reinterpret_cast<uint8_t*>(output.data());
  const Ends end{in + input.size(), out_begin + output.size()};
  uint64_t size = 0;
  for (int shift = 0, more = 1; more != 0 && shift < 35; shift += 7) {
    size |= uint64_t{*in & 0x7FU} << shift;
    more = *in++ & 0x80;
  }
  uint8_t* out = out_begin;
  // The next tag is loaded for both kinds of element before this one's kind is known.
  for (size_t tag = *in; in < end.in && out < end.out;) {
    const TagMeaning& meaning = tag_meanings[tag];
    const size_t kind = tag & 3;
    const size_t offset = (word_at(in + 1) & meaning.offset_mask) | meaning.offset_high_bits;
    if (meaning.length > short_element || kind == far_copy || offset < meaning.least_offset ||
        offset > static_cast<size_t>(out - out_begin)) [[unlikely]] {
      const Ends after = any_element({in, out}, end, out_begin);
      if (after.in == nullptr) {
        return false;
      }
      in = after.in;
      out = after.out;
      tag = *in;
      continue;
    }
    const uint8_t* after_literal = in + (tag >> 2) + 2;
    const Step step =
        step_for(kind, {out - offset, in + kind + 1, in[kind + 1]}, {in + 1, after_literal, *after_literal});
    move_bytes<short_element>(out, step.from);
    out += meaning.length;
    in = step.next;
    tag = step.next_tag;
  }
  return size == output.size() && in == end.in && out == end.out;
}

}  // namespace hq
