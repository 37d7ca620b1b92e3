#include "serde/text/encoding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>

#include "core/ascii.hpp"
#include "core/charset_converter.hpp"
#include "core/error.hpp"

namespace hq {
namespace {

constexpr size_t raw_piece_bytes = size_t{16} << 10;

class DecodingSource : public ByteSource {
 public:
  DecodingSource(const std::string& encoding, std::unique_ptr<ByteSource> input)
      : converter_(encoding, "UTF-8"),
        input_(std::move(input)),
        unit_bytes_(encoding.starts_with("UTF-16") ? 2 : 1) {}

  size_t read(std::span<char> into) override {
    while (decoded_.size() < into.size() && !ended_) {
      decode_piece();
    }
    const size_t count = decoded_.copy(into.data(), into.size());
    decoded_.erase(0, count);
    return count;
  }

  uint64_t position() const override { return input_->position(); }

 private:
  void decode_piece() {
    const size_t held = raw_.size();
    raw_.resize(held + raw_piece_bytes);
    const size_t count = input_->read({raw_.data() + held, raw_piece_bytes});
    ended_ = count < raw_piece_bytes;
    std::string_view unread(raw_.data(), held + count);
    while (!unread.empty()) {
      const int status = converter_.convert(unread, decoded_);
      if (status == 0 || (status == EINVAL && !ended_)) {
        break;
      }
      decoded_ += "\xef\xbf\xbd";
      unread.remove_prefix(std::min(unit_bytes_, unread.size()));
    }
    raw_ = std::string(unread);
  }

  CharsetConverter converter_;
  std::unique_ptr<ByteSource> input_;
  size_t unit_bytes_;
  /// The start of a character whose end is yet to be read.
  std::string raw_;
  std::string decoded_;
  bool ended_ = false;
};

class EncodingSink : public ByteSink {
 public:
  EncodingSink(const std::string& encoding, std::unique_ptr<ByteSink> output)
      : converter_("UTF-8", encoding), output_(std::move(output)) {}

  void write(std::string_view bytes) override {
    std::string encoded;
    while (!bytes.empty() && converter_.convert(bytes, encoded) != 0) {
      bytes.remove_prefix(std::max<size_t>(1, utf8_character_length(bytes)));
      std::string_view stand_in = "?";
      converter_.convert(stand_in, encoded);
    }
    output_->write(encoded);
  }
  void pause() override { output_->pause(); }
  void finish() override { output_->finish(); }

 private:
  CharsetConverter converter_;
  std::unique_ptr<ByteSink> output_;
};

}  // namespace

std::string encoding_name(std::string_view charset) {
  if (equals_ignoring_case(trim(charset), "UTF-8") || equals_ignoring_case(trim(charset), "UTF8")) {
    return {};
  }
  if (std::string name = system_charset_name(charset); !name.empty()) {
    return name;
  }
  throw semantic_error(fmt::format("serialization.encoding names an unknown encoding, '{}'", charset));
}

std::unique_ptr<ByteSource> decode_text(const std::string& encoding, std::unique_ptr<ByteSource> input) {
  return std::make_unique<DecodingSource>(encoding, std::move(input));
}

std::unique_ptr<ByteSink> encode_text(const std::string& encoding, std::unique_ptr<ByteSink> output) {
  return std::make_unique<EncodingSink>(encoding, std::move(output));
}

size_t utf8_character_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) {
    return 1;
  }
  const size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  if (lead < 0xc2 || lead > 0xf4 || length > text.size()) {
    return 0;
  }
  const auto continues = [](char byte) { return (byte & 0xc0) == 0x80; };
  return std::all_of(text.begin() + 1, text.begin() + length, continues) ? length : 0;
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const size_t length = utf8_character_length(text);
    if (length == 0) {
      return false;
    }
    text.remove_prefix(length);
  }
  return true;
}

}  // namespace hq
