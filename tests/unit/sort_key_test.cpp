#include "core/sort_key.hpp"

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <numeric>
#include <random>

#include "core/vector_builder.hpp"

namespace hq {
namespace {

EncodedKeys ascending_keys(const Vector& column, size_t rows) {
  const SortOrder order;
  return {{&column, 1}, {&order, 1}, rows};
}

EncodedKeys keys_of_texts(const std::vector<std::string>& texts) {
  VectorBuilder column(TypeKind::string);
  for (const std::string& text : texts) {
    column.add_string(text);
  }
  return ascending_keys(column.finish(), texts.size());
}

/// Many share a start about as long as the prefix that is compared first, and hold the bytes that are
/// escaped.
std::vector<std::string> similar_texts(std::mt19937_64& random, size_t count) {
  std::vector<std::string> texts(count);
  for (std::string& text : texts) {
    text.assign(random() % 2 == 0 ? 0 : 13 + random() % 4, 'a');
    for (size_t left = random() % 4; left > 0; --left) {
      text += static_cast<char>(random() % 4);
    }
  }
  return texts;
}

BOOST_AUTO_TEST_SUITE(sort_keys)

BOOST_AUTO_TEST_CASE(integers_of_every_width_sort_by_value) {
  std::mt19937_64 random(1);
  std::vector<Int128> values(5000);
  VectorBuilder column(Type::decimal(38, 0));
  for (Int128& value : values) {
    value = static_cast<Int128>(UInt128{random()} << 64 | random()) >> (2 + random() % 126);
    column.add_int128(value);
  }
  std::vector<uint32_t> expected(values.size());
  std::iota(expected.begin(), expected.end(), 0);
  std::ranges::stable_sort(expected, {}, [&](uint32_t row) { return values[row]; });

  const Selection sorted = ascending_keys(column.finish(), values.size()).sorted_rows();
  BOOST_TEST(std::equal(expected.begin(), expected.end(), sorted.data()));
}

BOOST_AUTO_TEST_CASE(a_key_falls_into_the_range_after_the_last_bound_not_above_it) {
  std::mt19937_64 random(2);
  for (size_t count = 0; count < 20; ++count) {
    std::vector<std::string> bounds = similar_texts(random, count);
    std::ranges::sort(bounds);
    const std::vector<std::string> texts = similar_texts(random, 200);

    const std::vector<uint32_t> ranges = keys_of_texts(texts).ranges_among(keys_of_texts(bounds));
    for (size_t row = 0; row < texts.size(); ++row) {
      BOOST_TEST_REQUIRE(ranges[row] == std::ranges::upper_bound(bounds, texts[row]) - bounds.begin());
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace hq
