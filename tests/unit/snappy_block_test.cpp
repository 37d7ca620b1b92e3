#include "serde/columnar/flat_parquet/snappy_block.hpp"

#include <snappy.h>

#include <boost/test/unit_test.hpp>
#include <optional>
#include <random>
#include <string>

namespace hq {
namespace {

/// Stretches of random bytes, and repeats of every length from near and far.
std::string repetitive_bytes(std::mt19937& random) {
  std::string bytes = "x";
  for (size_t pieces = random() % 200; pieces > 0; --pieces) {
    const size_t offset = 1 + random() % std::min<size_t>(bytes.size(), random() % 2 == 0 ? 12 : 5000);
    const bool repeats = random() % 2 == 0;
    for (size_t length = random() % (random() % 8 == 0 ? 400 : 20); length > 0; --length) {
      bytes += repeats ? bytes[bytes.size() - offset] : static_cast<char>(random());
    }
  }
  return bytes;
}

std::optional<std::string> own_result(std::string block, size_t size) {
  const size_t block_size = block.size();
  block.resize(block_size + snappy_padding);
  std::string output(size + snappy_padding, '\0');
  const bool valid = decompress_snappy_block({block.data(), block_size}, {output.data(), size});
  return valid ? std::optional(output.substr(0, size)) : std::nullopt;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(snappy_block)

BOOST_AUTO_TEST_CASE(agrees_with_libsnappy_on_whole_and_damaged_blocks) {
  std::mt19937 random(11);
  for (int round = 0; round < 2000; ++round) {
    const std::string bytes = repetitive_bytes(random);
    std::string block;
    snappy::Compress(bytes.data(), bytes.size(), &block);
    BOOST_REQUIRE(own_result(block, bytes.size()) == bytes);
    BOOST_REQUIRE(!own_result(block.substr(0, block.size() - 1), bytes.size()));

    block[block.size() - 1 - random() % (block.size() / 2)] = static_cast<char>(random());
    std::string expected;
    const bool valid = snappy::Uncompress(block.data(), block.size(), &expected);
    BOOST_REQUIRE(own_result(block, bytes.size()) == (valid ? std::optional(expected) : std::nullopt));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace hq
