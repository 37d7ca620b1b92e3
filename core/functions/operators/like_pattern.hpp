#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hq {

/// A pattern of LIKE: `%` is any text, `_` one character, and a backslash before either makes it literal.
/// Matching never backtracks over a `%`.
class LikePattern {
 public:
  explicit LikePattern(std::string_view pattern);

  bool matches(std::string_view text) const;

 private:
  /// What stands between two `%`: literals, with one `_` between each two.
  using Piece = std::vector<std::string>;

  std::vector<Piece> pieces_;
};

}  // namespace hq
