#include "core/charset_converter.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>

#include "core/ascii.hpp"

namespace hq {

CharsetConverter::CharsetConverter(const std::string& from, const std::string& to)
    : handle_(iconv_open(to.c_str(), from.c_str())) {}

CharsetConverter::~CharsetConverter() {
  if (exists()) {
    iconv_close(handle_);
  }
}

bool CharsetConverter::exists() const {
  return reinterpret_cast<intptr_t>(handle_) != -1;
}

int CharsetConverter::convert(std::string_view& input, std::string& output) {
  int status = E2BIG;
  while (status == E2BIG) {
    std::array<char, size_t{16} << 10> piece;
    char* from = const_cast<char*>(input.data());
    size_t unread = input.size();
    char* to = piece.data();
    size_t room = piece.size();
    status = iconv(handle_, &from, &unread, &to, &room) == static_cast<size_t>(-1) ? errno : 0;
    input = {from, unread};
    output.append(piece.data(), to);
  }
  return status;
}

std::string system_charset_name(std::string_view charset) {
  const std::string name = to_upper(trim(charset));
  // iconv reads a slash as the start of options, and an empty name as the locale's encoding.
  if (name.empty() || name.find('/') != std::string::npos) {
    return {};
  }
  std::string dashed = name;
  std::replace(dashed.begin(), dashed.end(), '_', '-');
  for (const std::string& spelling : {dashed, name}) {
    if (CharsetConverter(spelling, "UTF-8").exists()) {
      return spelling;
    }
  }
  return {};
}

}  // namespace hq
