#include <zstd.h>

#include <new>

#include "core/error.hpp"
#include "serde/codecs/coders.hpp"

namespace hq {
namespace {

/// Runs one step, and tells whether it finished a frame.
template <class Step>
bool run_zstd(std::string_view& input, std::span<char>& output, Step step) {
  ZSTD_inBuffer from{input.data(), input.size(), 0};
  ZSTD_outBuffer to{output.data(), output.size(), 0};
  const size_t status = step(&to, &from);
  if (ZSTD_isError(status) != 0) {
    throw execution_error(ZSTD_getErrorName(status));
  }
  input.remove_prefix(from.pos);
  output = output.subspan(to.pos);
  return status == 0;
}

template <class Context>
Context* allocated(Context* context) {
  if (context == nullptr) {
    throw std::bad_alloc();
  }
  return context;
}

class ZstdDecoder : public Coder {
 public:
  ~ZstdDecoder() override { ZSTD_freeDCtx(context_); }

  bool run(std::string_view& input, std::span<char>& output, bool /*last*/) override {
    return run_zstd(input, output,
                    [&](auto* to, auto* from) { return ZSTD_decompressStream(context_, to, from); });
  }

 private:
  ZSTD_DCtx* context_ = allocated(ZSTD_createDCtx());
};

class ZstdEncoder : public Coder {
 public:
  ZstdEncoder() { ZSTD_CCtx_setParameter(context_, ZSTD_c_checksumFlag, 1); }
  ~ZstdEncoder() override { ZSTD_freeCCtx(context_); }

  bool run(std::string_view& input, std::span<char>& output, bool last) override {
    const ZSTD_EndDirective directive = last ? ZSTD_e_end : ZSTD_e_continue;
    const auto step = [&](auto* to, auto* from) {
      return ZSTD_compressStream2(context_, to, from, directive);
    };
    return run_zstd(input, output, step) && last;
  }

 private:
  ZSTD_CCtx* context_ = allocated(ZSTD_createCCtx());
};

}  // namespace

std::unique_ptr<Coder> make_zstd_decoder() {
  return std::make_unique<ZstdDecoder>();
}

std::unique_ptr<Coder> make_zstd_encoder() {
  return std::make_unique<ZstdEncoder>();
}

}  // namespace hq
