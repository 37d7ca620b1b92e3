#include <fmt/core.h>

#include <memory>

#include "core/base64.hpp"
#include "core/charset_converter.hpp"
#include "core/functions/adapter.hpp"
#include "core/functions/strings/families.hpp"

namespace hq {
namespace {

using Text = std::string_view;

/// Text to the bytes of a character set, or back.
class Recode {
 public:
  explicit Recode(bool encodes) : encodes_(encodes) {}

  void operator()(std::string& out, Text input, Text charset) {
    if (!converter_ || charset != charset_) {
      prepare(charset);
    }
    CharsetConverter* converter = converter_.get();
    if (little_endian_ && encodes_) {
      out = input.empty() ? "" : "\xFE\xFF";
    } else if (little_endian_ && (input.starts_with("\xFE\xFF") || input.starts_with("\xFF\xFE"))) {
      converter = input[0] == '\xFF' ? little_endian_.get() : converter;
      input.remove_prefix(2);
    }
    if (converter->convert(input, out) != 0) {
      throw execution_error(encodes_ ? fmt::format("encode got a character that {} does not have", charset)
                                     : fmt::format("decode got bytes that are not valid {}", charset));
    }
  }

 private:
  void prepare(Text charset) {
    std::string name = system_charset_name(charset);
    if (name.empty()) {
      throw execution_error(fmt::format("'{}' is not a known character set", charset));
    }
    little_endian_.reset();
    if (name == "UTF-16" || name == "UTF16") {
      name = "UTF-16BE";
      little_endian_ = std::make_shared<CharsetConverter>("UTF-16LE", "UTF-8");
    }
    converter_ = std::make_shared<CharsetConverter>(encodes_ ? "UTF-8" : name, encodes_ ? name : "UTF-8");
    charset_ = charset;
  }

  bool encodes_;
  std::string charset_;
  std::shared_ptr<CharsetConverter> converter_;
  /// Only for Java's UTF-16, which has a byte order mark and is big-endian unless that says otherwise.
  std::shared_ptr<CharsetConverter> little_endian_;
};

}  // namespace

void add_encoding_functions(FunctionRegistry& registry) {
  const Type text = TypeKind::string;
  const Type bytes = TypeKind::binary;
  add_scalar(registry, {{"base64"}, "base64(binary)", "The bytes as Base64 text, on one line."},
             {{bytes}, text}, encode_base64);
  add_scalar(registry, {{"unbase64"}, "unbase64(text)", "The bytes that Base64 text stands for."},
             {{text}, bytes}, decode_base64);
  add_scalar(registry,
             {{"encode"}, "encode(text, charset)", "The text's bytes in a character set such as UTF-16."},
             {{text, text}, bytes}, Recode(true));
  add_scalar(registry,
             {{"decode"}, "decode(binary, charset)", "The text that bytes in a character set stand for."},
             {{bytes, text}, text}, Recode(false));
}

}  // namespace hq
