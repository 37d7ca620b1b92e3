#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hq::server {

/// A pattern of JDBC's: `%` is any text, `_` any character, and `\` makes the next one plain. As in Hive,
/// case does not count, `*` is like `%`, `|` parts alternatives, and the empty pattern matches everything.
class NamePattern {
 public:
  explicit NamePattern(std::string_view pattern);

  bool matches(std::string_view name) const;

 private:
  /// Bytes, and two values that are none for the wildcards.
  std::vector<std::u16string> alternatives_;
};

}  // namespace hq::server
