#include "serde/text/text_serde.hpp"

#include <fmt/core.h>

#include "serde/codecs/codec.hpp"
#include "serde/text/text_format.hpp"
#include "serde/text/text_reader.hpp"
#include "serde/text/text_writer.hpp"

namespace hq {
namespace {

std::string_view without_package(std::string_view class_name) {
  return class_name.substr(class_name.rfind('.') + 1);
}

class TextSerDe : public SerDe {
 public:
  TextSerDe(const RowFormat& format, bool nested_as_json)
      : format_(read_text_format(format)), output_class_(format.storage.output_format) {
    format_.nested_as_json = nested_as_json;
    if (without_package(format.storage.input_format) != "TextInputFormat") {
      throw unsupported(
          fmt::format("The input format of {}, {},", format.subject, format.storage.input_format));
    }
  }

  bool can_split(const FileStatus& file) const override {
    return codec_of_file(file.path) == nullptr && format_.lines.encoding.empty() &&
           format_.lines.footer_lines == 0;
  }

  std::unique_ptr<RecordReader> make_reader(const ReadRequest& request,
                                            const StatementContext& context) const override {
    return make_text_reader(format_, request, context);
  }

  std::string file_extension(const Settings& settings) const override {
    const Codec* codec = output_codec(settings);
    return std::string(codec != nullptr ? codec->extension : "");
  }

  std::unique_ptr<RecordWriter> make_writer(std::unique_ptr<ByteSink> output,
                                            const StatementContext& context) const override {
    if (!output_class_.ends_with("TextOutputFormat")) {
      throw unsupported(fmt::format("The output format of {}, {},", format_.subject, output_class_));
    }
    if (const Codec* codec = format_.for_program ? nullptr : output_codec(context.settings)) {
      output = compress(*codec, std::move(output));
    }
    return make_text_writer(format_, std::move(output), context);
  }

 private:
  TextFormat format_;
  std::string output_class_;
};

}  // namespace

std::unique_ptr<const SerDe> make_text_serde(const RowFormat& format) {
  return std::make_unique<TextSerDe>(format, false);
}

std::unique_ptr<const SerDe> make_delimited_json_serde(const RowFormat& format) {
  return std::make_unique<TextSerDe>(format, true);
}

}  // namespace hq
