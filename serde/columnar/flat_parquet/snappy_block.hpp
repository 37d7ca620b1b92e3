#pragma once

#include <span>
#include <string_view>

namespace hq {

/// How many bytes past the input are read, and past the output are written.
inline constexpr size_t snappy_padding = 96;

/// Decompresses one raw Snappy block, and tells whether it is valid and fills `output` exactly. Columns of
/// numbers compress to very short copies, on which this is twice as fast as libsnappy; and that was over half
/// of the time of a query on Parquet.
bool decompress_snappy_block(std::string_view input, std::span<char> output);

}  // namespace hq
