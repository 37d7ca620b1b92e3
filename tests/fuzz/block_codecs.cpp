#include "serde/codecs/buffers.hpp"
#include "tests/fuzz/fuzz_target.hpp"

namespace hq {

/// The first byte chooses the codec.
void fuzz_block_codecs(std::string_view bytes) {
  if (!bytes.empty()) {
    decompress_buffer(codec_of_class(bytes[0] == 's' ? "SnappyCodec" : "Lz4Codec"), bytes.substr(1),
                      "fuzzed");
  }
}

std::vector<std::string> seeds_block_codecs() {
  const std::string plain = write_seed_file({.columns = fuzz_columns()});
  const std::string snappy = compress_buffer(codec_of_class("SnappyCodec"), plain);
  const std::string lz4 = compress_buffer(codec_of_class("Lz4Codec"), plain);
  return {"s" + snappy + snappy, "l" + lz4 + lz4};
}

}  // namespace hq
