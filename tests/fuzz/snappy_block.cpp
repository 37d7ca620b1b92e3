#include "serde/columnar/flat_parquet/snappy_block.hpp"

#include <snappy.h>

#include <algorithm>

#include "tests/fuzz/fuzz_target.hpp"

namespace hq {

/// libsnappy is the judge.
void fuzz_snappy_block(std::string_view bytes) {
  constexpr size_t largest_output = 1 << 20;
  size_t size = 0;
  if (!snappy::GetUncompressedLength(bytes.data(), bytes.size(), &size) || size > largest_output) {
    size = bytes.size();
  }
  // Vectors have no spare capacity, which would hide an overrun from AddressSanitizer.
  std::vector<char> input(bytes.size() + snappy_padding);
  std::vector<char> output(size + snappy_padding);
  std::ranges::copy(bytes, input.begin());
  const bool is_valid = decompress_snappy_block({input.data(), bytes.size()}, {output.data(), size});

  std::string expected;
  const bool should_be = snappy::IsValidCompressedBuffer(bytes.data(), bytes.size()) &&
                         snappy::Uncompress(bytes.data(), bytes.size(), &expected) && expected.size() == size;
  if (should_be ? !is_valid || expected != std::string_view(output.data(), size) : is_valid) {
    throw internal_error("libsnappy decodes this block differently");
  }
  if (!is_valid) {
    throw execution_error("the block is corrupt");
  }
}

std::vector<std::string> seeds_snappy_block() {
  std::string numbers;
  for (int64_t number = 0; number < 200; ++number) {
    numbers.append(reinterpret_cast<const char*>(&number), sizeof number);
  }
  std::vector<std::string> seeds;
  for (const std::string& plain :
       {write_seed_file({.columns = fuzz_columns()}), numbers, std::string(3000, 'x')}) {
    snappy::Compress(plain.data(), plain.size(), &seeds.emplace_back());
  }
  return seeds;
}

}  // namespace hq
