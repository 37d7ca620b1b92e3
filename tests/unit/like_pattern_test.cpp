#include "core/functions/operators/like_pattern.hpp"

#include <boost/test/unit_test.hpp>
#include <random>

#include "core/utf8.hpp"

namespace hq {
namespace {

bool matches_by_backtracking(std::u32string_view text, std::u32string_view pattern) {
  if (pattern.empty()) {
    return text.empty();
  }
  if (pattern[0] == '%') {
    return matches_by_backtracking(text, pattern.substr(1)) ||
           (!text.empty() && matches_by_backtracking(text.substr(1), pattern));
  }
  return !text.empty() && (pattern[0] == '_' || pattern[0] == text[0]) &&
         matches_by_backtracking(text.substr(1), pattern.substr(1));
}

std::string random_characters(std::mt19937& random, std::u32string_view alphabet, size_t most) {
  std::string text;
  for (size_t count = random() % (most + 1); count > 0; --count) {
    append_code_point(text, alphabet[random() % alphabet.size()]);
  }
  return text;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(like_pattern)

BOOST_AUTO_TEST_CASE(agrees_with_backtracking) {
  std::mt19937 random(1);
  for (int round = 0; round < 20000; ++round) {
    // Long texts reach the search that looks at 16 bytes at once.
    const std::string text = random_characters(random, U"aab€", round % 2 == 0 ? 6 : 40);
    const std::string pattern = random_characters(random, U"aab€%%_", 7);
    BOOST_CHECK_MESSAGE(LikePattern(pattern).matches(text) ==
                            matches_by_backtracking(code_points(text), code_points(pattern)),
                        text << " like " << pattern);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace hq
