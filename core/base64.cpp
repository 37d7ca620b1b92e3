#include "core/base64.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace hq {
namespace {

constexpr std::string_view base64_alphabet =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// By byte: the six bits that it stands for, or -1.
constexpr auto base64_digits = [] {
  std::array<int8_t, 256> digits{};
  digits.fill(-1);
  for (size_t digit = 0; digit < base64_alphabet.size(); ++digit) {
    digits[static_cast<uint8_t>(base64_alphabet[digit])] = static_cast<int8_t>(digit);
  }
  digits['-'] = digits['+'];
  digits['_'] = digits['/'];
  return digits;
}();

}  // namespace

std::string encode_base64(std::string_view bytes) {
  std::string text;
  uint32_t bits = 0;
  int count = 0;
  for (const char byte : bytes) {
    bits = bits << 8 | static_cast<uint8_t>(byte);
    for (count += 8; count >= 6; count -= 6) {
      text += base64_alphabet[bits >> (count - 6) & 63];
    }
  }
  if (count > 0) {
    text += base64_alphabet[bits << (6 - count) & 63];
  }
  text.append((4 - text.size() % 4) % 4, '=');
  return text;
}

std::string decode_base64(std::string_view text) {
  std::string bytes;
  uint32_t bits = 0;
  int count = 0;
  for (const char character : text.substr(0, text.find('='))) {
    const int8_t digit = base64_digits[static_cast<uint8_t>(character)];
    if (digit < 0) {
      continue;
    }
    bits = bits << 6 | static_cast<uint8_t>(digit);
    count += 6;
    if (count >= 8) {
      count -= 8;
      bytes += static_cast<char>(bits >> count);
    }
  }
  return bytes;
}

bool looks_like_base64(std::string_view text) {
  return std::ranges::all_of(text, [](char character) {
    return base64_digits[static_cast<uint8_t>(character)] >= 0 ||
           std::string_view("= \t\n\r").find(character) != std::string_view::npos;
  });
}

}  // namespace hq
