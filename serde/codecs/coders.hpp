#pragma once

#include <memory>

#include "serde/codecs/codec.hpp"

namespace hq {

/// Reads gzip and zlib streams alike.
std::unique_ptr<Coder> make_inflater();
std::unique_ptr<Coder> make_gzip_deflater();
std::unique_ptr<Coder> make_zlib_deflater();
/// These two have no header.
std::unique_ptr<Coder> make_raw_inflater();
std::unique_ptr<Coder> make_raw_deflater();

std::unique_ptr<Coder> make_bzip2_decoder();
std::unique_ptr<Coder> make_bzip2_encoder();

std::unique_ptr<Coder> make_zstd_decoder();
std::unique_ptr<Coder> make_zstd_encoder();

/// These four have Hadoop's framing.
std::unique_ptr<Coder> make_snappy_decoder();
std::unique_ptr<Coder> make_snappy_encoder();
std::unique_ptr<Coder> make_lz4_decoder();
std::unique_ptr<Coder> make_lz4_encoder();

}  // namespace hq
