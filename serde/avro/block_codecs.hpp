#pragma once

#include <string>
#include <string_view>

namespace hq::avro {

/// A compression of the blocks of a container file. The codec `null` has neither function.
struct BlockCodec {
  std::string_view name;
  std::string (*compress)(std::string_view) = nullptr;
  std::string (*decompress)(std::string_view) = nullptr;
};

/// Throws, with only the cause, for an unknown name.
const BlockCodec& block_codec(std::string_view name);

}  // namespace hq::avro
