#include "core/text_conversion.hpp"

#include <bit>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <random>

#include "core/calendar.hpp"

namespace hq {

BOOST_AUTO_TEST_SUITE(text_conversion)

BOOST_AUTO_TEST_CASE(printed_floats_and_doubles_read_back_unchanged) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 20000; ++round) {
    const uint64_t bits = random();
    // Whole numbers are printed in a way of their own.
    const double wide =
        round % 2 == 0 ? std::bit_cast<double>(bits) : static_cast<double>(bits >> (bits % 64));
    const auto narrow = std::bit_cast<float>(static_cast<uint32_t>(bits));
    std::string text;
    append_double(text, wide);
    BOOST_CHECK_MESSAGE(std::isnan(wide) || parse_double(text) == wide, text);
    text.clear();
    append_float(text, narrow);
    BOOST_CHECK_MESSAGE(std::isnan(narrow) || parse_float(text) == narrow, text);
  }
}

BOOST_AUTO_TEST_CASE(the_days_of_four_centuries_follow_one_another) {
  int64_t days = days_from_civil({1800, 1, 1});
  BOOST_TEST(days == -62091);
  for (int64_t month_count = int64_t{1800} * 12; month_count < int64_t{2200} * 12; ++month_count) {
    const int64_t year = month_count / 12;
    const int month = static_cast<int>(month_count % 12) + 1;
    for (int day = 1; day <= days_in_month(year, month); ++day, ++days) {
      std::string text;
      append_date(text, days);
      BOOST_REQUIRE_MESSAGE(days_from_civil({year, month, day}) == days && parse_date(text) == days, text);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace hq
