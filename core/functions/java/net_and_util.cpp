// URL coding, UUIDs and the system's clock.
#include <fmt/core.h>

#include <charconv>
#include <chrono>
#include <random>

#include "core/ascii.hpp"
#include "core/charset_converter.hpp"
#include "core/functions/java/methods.hpp"
#include "core/utf8.hpp"

namespace hq {
namespace {

/// The system's name for the character set in the second argument; empty if it is unknown.
std::string url_charset(JavaArguments arguments) {
  const bool utf8 = arguments.size() == 1 || equals_ignoring_case(arguments[1].as_string(), "UTF-8");
  return utf8 ? "UTF-8" : system_charset_name(arguments[1].as_string());
}

void append_decoded(std::string& out, std::string_view bytes, const std::string& charset) {
  if (charset == "UTF-8") {
    for (size_t offset = 0; offset < bytes.size();) {
      append_code_point(out, read_code_point(bytes, offset));
    }
    return;
  }
  CharsetConverter converter(charset, "UTF-8");
  while (converter.convert(bytes, out) != 0) {
    append_code_point(out, replacement_character);
    bytes.remove_prefix(1);
  }
}

Value url_decode(JavaArguments arguments) {
  const std::string charset = url_charset(arguments);
  std::string_view text = arguments[0].as_string();
  std::string out;
  while (!text.empty()) {
    if (text[0] != '%') {
      out += text[0] == '+' ? ' ' : text[0];
      text.remove_prefix(1);
      continue;
    }
    std::string bytes;
    for (; text.starts_with('%'); text.remove_prefix(3)) {
      uint8_t byte = 0;
      if (text.size() < 3 || std::from_chars(&text[1], &text[2] + 1, byte, 16).ptr != &text[2] + 1) {
        return {};
      }
      bytes += static_cast<char>(byte);
    }
    if (charset.empty()) {
      return {};
    }
    append_decoded(out, bytes, charset);
  }
  return Value(std::move(out));
}

std::string encoded_bytes(std::string_view text, const std::string& charset) {
  if (charset == "UTF-8") {
    return std::string(text);
  }
  std::string bytes;
  CharsetConverter converter("UTF-8", charset);
  while (converter.convert(text, bytes) != 0) {
    bytes += '?';
    text.remove_prefix(next_character(text, 0));
  }
  return bytes;
}

Value url_encode(JavaArguments arguments) {
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-*_ ";
  const std::string charset = url_charset(arguments);
  if (charset.empty()) {
    return {};
  }
  std::string_view text = arguments[0].as_string();
  std::string out;
  while (!text.empty()) {
    const std::string_view escaped = text.substr(0, text.find_first_of(plain));
    if (escaped.empty()) {
      out += text[0] == ' ' ? '+' : text[0];
      text.remove_prefix(1);
      continue;
    }
    for (const char byte : encoded_bytes(escaped, charset)) {
      out += fmt::format("%{:02X}", static_cast<uint8_t>(byte));
    }
    text.remove_prefix(escaped.size());
  }
  return Value(std::move(out));
}

Value current_time_millis(JavaArguments /*arguments*/) {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return Value(int64_t{std::chrono::duration_cast<std::chrono::milliseconds>(now).count()});
}

}  // namespace

std::string random_uuid() {
  thread_local std::mt19937_64 random = [] {
    std::random_device device;
    std::seed_seq seeds{device(), device(), device(), device(), device(), device()};
    return std::mt19937_64(seeds);
  }();
  const uint64_t high = random();
  const uint64_t low = random();
  // The 4 is the version, and the 0x8000 the variant.
  return fmt::format("{:08x}-{:04x}-4{:03x}-{:04x}-{:012x}", high >> 32, high >> 16 & 0xFFFF, high & 0xFFF,
                     0x8000 | low >> 50, low & 0xFFFF'FFFF'FFFF);
}

void add_java_net_and_util_methods(JavaMethods& methods) {
  const Type text = TypeKind::string;
  methods.statics.insert(
      methods.statics.end(),
      {
          {"java.net.URLDecoder", "decode", {text}, text, url_decode},
          {"java.net.URLDecoder", "decode", {text, text}, text, url_decode},
          {"java.net.URLEncoder", "encode", {text}, text, url_encode},
          {"java.net.URLEncoder", "encode", {text, text}, text, url_encode},
          {"java.util.UUID", "randomUUID", {}, text, nullptr, "uuid"},
          {"java.lang.System", "currentTimeMillis", {}, TypeKind::bigint, current_time_millis},
      });
}

}  // namespace hq
