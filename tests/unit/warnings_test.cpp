#include "core/warnings.hpp"

#include <boost/test/unit_test.hpp>

namespace hq {

BOOST_AUTO_TEST_SUITE(warnings)

BOOST_AUTO_TEST_CASE(counts_add_up_under_the_text_of_lowest_rank) {
  Warnings warnings;
  warnings.add({.key = "fields", .text = "{count} bad, first in b", .count = 2, .rank = 9});
  warnings.add({.text = "other"});
  warnings.add({.key = "fields", .text = "{count} bad, first in a", .count = 3, .rank = 1});
  warnings.add({.text = "other"});

  const std::vector<Warning> merged = warnings.merged();
  BOOST_REQUIRE(merged.size() == 2U);
  BOOST_TEST(merged[0].text == "5 bad, first in a");
  BOOST_TEST(merged[1].text == "other");
}

BOOST_AUTO_TEST_CASE(raise_throws_only_after_a_warning) {
  Warnings warnings;
  BOOST_CHECK_NO_THROW(warnings.raise());
  warnings.add({.text = "odd"});
  BOOST_CHECK_THROW(warnings.raise(), Error);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace hq
