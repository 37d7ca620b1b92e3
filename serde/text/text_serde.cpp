#include "serde/text/text_serde.hpp"

#include "serde/editing/record_patch.hpp"
#include "serde/text/line_serde.hpp"
#include "serde/text/text_reader.hpp"
#include "serde/text/text_writer.hpp"

namespace hq {
namespace {

class TextSerDe : public LineSerDe {
 public:
  TextSerDe(const RowFormat& format, bool nested_as_json) : LineSerDe(format) {
    format_.nested_as_json = nested_as_json;
  }

  std::unique_ptr<RecordReader> make_reader(const ReadRequest& request,
                                            const StatementContext& context) const override {
    return make_text_reader(format_, request, context);
  }

  std::unique_ptr<RecordWriter> make_writer(std::unique_ptr<ByteSink> output,
                                            const StatementContext& context) const override {
    return make_text_writer(format_, open_output(std::move(output), context), context);
  }

  std::unique_ptr<RecordPatch> make_patch(const EditRequest& request,
                                          const StatementContext& context) const override {
    return make_delimited_patch(format_, std::string(1, format_.lines.separator), request, context);
  }
};

}  // namespace

std::unique_ptr<const SerDe> make_text_serde(const RowFormat& format) {
  return std::make_unique<TextSerDe>(format, false);
}

std::unique_ptr<const SerDe> make_delimited_json_serde(const RowFormat& format) {
  return std::make_unique<TextSerDe>(format, true);
}

}  // namespace hq
