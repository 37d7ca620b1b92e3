#pragma once

#include <iconv.h>

#include <string>
#include <string_view>

namespace hq {

/// Converts text between two character sets that iconv names. One thread owns it.
class CharsetConverter {
 public:
  CharsetConverter(const std::string& from, const std::string& to);
  CharsetConverter(const CharsetConverter&) = delete;
  CharsetConverter& operator=(const CharsetConverter&) = delete;
  ~CharsetConverter();

  /// Whether the system knows both.
  bool exists() const;

  /// Converts until `input` is used up, giving 0, or until it cannot go on, giving EILSEQ or EINVAL.
  int convert(std::string_view& input, std::string& output);

 private:
  iconv_t handle_;
};

/// The system's name for a character set of Java's; empty for an unknown one.
std::string system_charset_name(std::string_view charset);

}  // namespace hq
