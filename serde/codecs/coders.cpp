#include "serde/codecs/coders.hpp"

#include <bzlib.h>
#include <zlib.h>

#include <algorithm>
#include <climits>
#include <new>

#include "core/error.hpp"

namespace hq {
namespace {

/// Runs one step of a zlib or bzip2 stream, whose members have the same names.
template <class Stream, class Step>
int run_stream(Stream& stream, std::string_view& input, std::span<char>& output, Step step) {
  const auto offered = static_cast<unsigned>(std::min<size_t>(input.size(), UINT_MAX));
  const auto room = static_cast<unsigned>(std::min<size_t>(output.size(), UINT_MAX));
  stream.next_in = reinterpret_cast<decltype(stream.next_in)>(const_cast<char*>(input.data()));
  stream.avail_in = offered;
  stream.next_out = reinterpret_cast<decltype(stream.next_out)>(output.data());
  stream.avail_out = room;
  const int status = step();
  input.remove_prefix(offered - stream.avail_in);
  output = output.subspan(room - stream.avail_out);
  return status;
}

void require_started(bool started) {
  if (!started) {
    throw std::bad_alloc();
  }
}

// zlib takes the kind of header as an addition to the window's size.
constexpr int gzip_header = 16;
constexpr int either_header = 32;
constexpr int no_header = -2 * MAX_WBITS;

class Inflater : public Coder {
 public:
  explicit Inflater(int header) { require_started(inflateInit2(&stream_, MAX_WBITS + header) == Z_OK); }
  ~Inflater() override { inflateEnd(&stream_); }

  bool run(std::string_view& input, std::span<char>& output, bool /*last*/) override {
    const int status = run_stream(stream_, input, output, [&] { return inflate(&stream_, Z_NO_FLUSH); });
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) {
      throw execution_error(stream_.msg != nullptr ? stream_.msg : zError(status));
    }
    return status == Z_STREAM_END;
  }

 private:
  z_stream stream_{};
};

class Deflater : public Coder {
 public:
  explicit Deflater(int header) {
    constexpr int memory_level = 8;
    require_started(deflateInit2(&stream_, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + header,
                                 memory_level, Z_DEFAULT_STRATEGY) == Z_OK);
  }
  ~Deflater() override { deflateEnd(&stream_); }

  bool run(std::string_view& input, std::span<char>& output, bool last) override {
    const auto step = [&] { return deflate(&stream_, last ? Z_FINISH : Z_NO_FLUSH); };
    return run_stream(stream_, input, output, step) == Z_STREAM_END;
  }

 private:
  z_stream stream_{};
};

class Bzip2Decoder : public Coder {
 public:
  Bzip2Decoder() { require_started(BZ2_bzDecompressInit(&stream_, 0, 0) == BZ_OK); }
  ~Bzip2Decoder() override { BZ2_bzDecompressEnd(&stream_); }

  bool run(std::string_view& input, std::span<char>& output, bool /*last*/) override {
    const int status = run_stream(stream_, input, output, [&] { return BZ2_bzDecompress(&stream_); });
    if (status < 0) {
      throw execution_error(status == BZ_DATA_ERROR_MAGIC ? "incorrect header" : "the data is corrupt");
    }
    return status == BZ_STREAM_END;
  }

 private:
  bz_stream stream_{};
};

class Bzip2Encoder : public Coder {
 public:
  Bzip2Encoder() {
    constexpr int block_size = 9;
    require_started(BZ2_bzCompressInit(&stream_, block_size, 0, 0) == BZ_OK);
  }
  ~Bzip2Encoder() override { BZ2_bzCompressEnd(&stream_); }

  bool run(std::string_view& input, std::span<char>& output, bool last) override {
    const auto step = [&] { return BZ2_bzCompress(&stream_, last ? BZ_FINISH : BZ_RUN); };
    return run_stream(stream_, input, output, step) == BZ_STREAM_END;
  }

 private:
  bz_stream stream_{};
};

}  // namespace

std::unique_ptr<Coder> make_inflater() {
  return std::make_unique<Inflater>(either_header);
}

std::unique_ptr<Coder> make_raw_inflater() {
  return std::make_unique<Inflater>(no_header);
}

std::unique_ptr<Coder> make_raw_deflater() {
  return std::make_unique<Deflater>(no_header);
}

std::unique_ptr<Coder> make_gzip_deflater() {
  return std::make_unique<Deflater>(gzip_header);
}

std::unique_ptr<Coder> make_zlib_deflater() {
  return std::make_unique<Deflater>(0);
}

std::unique_ptr<Coder> make_bzip2_decoder() {
  return std::make_unique<Bzip2Decoder>();
}

std::unique_ptr<Coder> make_bzip2_encoder() {
  return std::make_unique<Bzip2Encoder>();
}

}  // namespace hq
