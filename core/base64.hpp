#pragma once

#include <string>
#include <string_view>

namespace hq {

/// The standard alphabet, padded, on one line.
std::string encode_base64(std::string_view bytes);
/// As lenient as Hive: it takes the URL-safe alphabet too, skips other characters and stops at padding.
std::string decode_base64(std::string_view text);
/// Whether the text holds only the two alphabets, padding and white space.
bool looks_like_base64(std::string_view text);

}  // namespace hq
