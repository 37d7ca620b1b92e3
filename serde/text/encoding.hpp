#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "serde/byte_stream.hpp"

namespace hq {

/// The system's name for a Java charset; empty for UTF-8. Throws a semantic error for an unknown one.
std::string encoding_name(std::string_view charset);

/// Converts to UTF-8. As in Java, bytes that make no character become U+FFFD.
std::unique_ptr<ByteSource> decode_text(const std::string& encoding, std::unique_ptr<ByteSource> input);
/// Converts from UTF-8; each write holds whole characters. As in Java, one that the encoding lacks becomes
/// `?`.
std::unique_ptr<ByteSink> encode_text(const std::string& encoding, std::unique_ptr<ByteSink> output);

/// The bytes of the first character of `text`, which is not empty; 0 if it is not UTF-8.
size_t utf8_character_length(std::string_view text);
bool is_utf8(std::string_view text);

}  // namespace hq
