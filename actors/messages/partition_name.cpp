#include "actors/messages/partition_name.hpp"

#include <fmt/core.h>

#include <charconv>

#include "core/ascii.hpp"

namespace hq {
namespace {

bool needs_escape(unsigned char c) {
  constexpr std::string_view punctuation = "\"#%'*/:=?\\{[]^";
  return c < 0x20 || c == 0x7F || punctuation.find(static_cast<char>(c)) != std::string_view::npos;
}

/// The byte that a leading `%XX` stands for.
std::optional<char> leading_escape(std::string_view text) {
  if (text.size() < 3 || text[0] != '%') {
    return std::nullopt;
  }
  uint8_t byte = 0;
  const char* end = text.data() + 3;
  if (std::from_chars(text.data() + 1, end, byte, 16).ptr != end) {
    return std::nullopt;
  }
  return static_cast<char>(byte);
}

}  // namespace

std::string escape_path_name(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (needs_escape(c)) {
      escaped += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    } else {
      escaped += c;
    }
  }
  return escaped;
}

std::string unescape_path_name(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const std::optional<char> byte = leading_escape(text);
    plain += byte.value_or(text[0]);
    text.remove_prefix(byte ? 3 : 1);
  }
  return plain;
}

std::string partition_folder(std::string_view key, std::string_view value) {
  return escape_path_name(key) + "=" + escape_path_name(value.empty() ? default_partition_name : value);
}

std::string partition_name(std::span<const TableColumn> keys, std::span<const std::string> values) {
  std::string name;
  for (size_t i = 0; i < values.size(); ++i) {
    if (i > 0) {
      name += '/';
    }
    name += partition_folder(keys[i].name, values[i]);
  }
  return name;
}

std::optional<std::string> partition_folder_value(std::string_view key, std::string_view folder) {
  const size_t equals = folder.find('=');
  if (equals == std::string_view::npos || equals + 1 == folder.size() ||
      !equals_ignoring_case(unescape_path_name(folder.substr(0, equals)), key)) {
    return std::nullopt;
  }
  return unescape_path_name(folder.substr(equals + 1));
}

}  // namespace hq
