#pragma once

#include <string>
#include <string_view>

#include "core/limits.hpp"
#include "serde/codecs/codec.hpp"

// For formats that compress parts of a file, and name the codec in their header.
namespace hq {

/// By Hadoop's class, with or without its package. Throws for one that is unknown or not supported.
const Codec& codec_of_class(std::string_view class_name);
/// With its package.
std::string full_class_name(const Codec& codec);

std::string compress_buffer(const Codec& codec, std::string_view bytes);
/// Throws an error that names `path` for bytes that are corrupt or cut off, or give more than `limit`.
std::string decompress_buffer(const Codec& codec, std::string_view bytes, const std::string& path,
                              size_t limit = max_record_bytes);

}  // namespace hq
