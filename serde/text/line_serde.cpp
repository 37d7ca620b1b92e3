#include "serde/text/line_serde.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/limits.hpp"
#include "serde/codecs/codec.hpp"
#include "serde/editing/line_editor.hpp"
#include "serde/text/encoding.hpp"

namespace hq {
namespace {

LineFormat line_format_of(const TextFormat& format, const Settings& settings) {
  LineFormat lines = format.lines;
  const std::string terminator = format.for_program ? "" : settings.text("textinputformat.record.delimiter");
  if (terminator.size() > 1) {
    throw unsupported("A textinputformat.record.delimiter of more than one character");
  }
  if (!terminator.empty()) {
    lines.terminator = terminator[0];
  }
  if (!settings.boolean("hq.read.mapped")) {
    lines.least_mapped_bytes = UINT64_MAX;
  }
  return lines;
}

template <class Encoder>
class LineWriter : public RecordWriter {
 public:
  LineWriter(std::unique_ptr<ByteSink> output, size_t footer_lines, Encoder encode)
      : output_(std::move(output)), footer_lines_(footer_lines), encode_(std::move(encode)) {}

  void write_rows(const Batch& batch, std::span<const uint32_t> rows) override {
    text_.clear();
    for (const uint32_t row : rows) {
      const size_t start = text_.size();
      encode_(text_, batch, row);
      check_record_bytes(text_.size() - start, "A row to be written");
      text_ += '\n';
    }
    output_->write(text_);
  }

  void pause() override {
    std::string().swap(text_);
    output_->pause();
  }

  void finish() override {
    output_->write(std::string(footer_lines_, '\n'));
    output_->finish();
  }

 private:
  std::unique_ptr<ByteSink> output_;
  size_t footer_lines_;
  Encoder encode_;
  std::string text_;
};

}  // namespace

LineSerDe::LineSerDe(const RowFormat& format)
    : format_(read_text_format(format)), output_class_(format.storage.output_format) {
  const std::string& input_class = format.storage.input_format;
  if (input_class.substr(input_class.rfind('.') + 1) != "TextInputFormat") {
    throw unsupported(fmt::format("The input format of {}, {},", format.subject, input_class));
  }
}

bool LineSerDe::can_split(const FileStatus& file) const {
  return codec_of_file(file.path) == nullptr && format_.lines.encoding.empty() &&
         format_.lines.footer_lines == 0;
}

std::string LineSerDe::file_extension(const Settings& settings) const {
  const Codec* codec = output_codec(settings);
  return std::string(codec != nullptr ? codec->extension : "");
}

std::unique_ptr<FileEditor> LineSerDe::make_editor(const EditRequest& request,
                                                   std::unique_ptr<ByteSink> output,
                                                   const StatementContext& context) const {
  std::unique_ptr<RecordPatch> patch = make_patch(request, context);
  if (!patch) {
    return SerDe::make_editor(request, std::move(output), context);
  }
  return make_line_editor(request, line_format_of(format_, context.settings),
                          make_reader({.warn = false}, context), std::move(patch), std::move(output),
                          context);
}

std::unique_ptr<RecordPatch> LineSerDe::make_patch(const EditRequest& /*request*/,
                                                   const StatementContext& /*context*/) const {
  return nullptr;
}

std::unique_ptr<ByteSink> LineSerDe::open_output(std::unique_ptr<ByteSink> file,
                                                 const StatementContext& context) const {
  if (!output_class_.ends_with("TextOutputFormat")) {
    throw unsupported(fmt::format("The output format of {}, {},", format_.subject, output_class_));
  }
  if (const Codec* codec = format_.for_program ? nullptr : output_codec(context.settings)) {
    file = compress(*codec, std::move(file));
  }
  return format_.lines.encoding.empty() ? std::move(file)
                                        : encode_text(format_.lines.encoding, std::move(file));
}

std::unique_ptr<RecordWriter> LineSerDe::make_line_writer(std::unique_ptr<ByteSink> file,
                                                          const StatementContext& context,
                                                          const std::string& header,
                                                          LineEncoder encode) const {
  auto output = open_output(std::move(file), context);
  if (format_.lines.header_lines > 0) {
    output->write(header + std::string(format_.lines.header_lines, '\n'));
  }
  return std::make_unique<LineWriter<LineEncoder>>(std::move(output), format_.lines.footer_lines,
                                                   std::move(encode));
}

LineRecordReader::LineRecordReader(const TextFormat& format, const StatementContext& context)
    : lines_(line_format_of(format, context.settings)), batch_rows_(context.batch_rows) {}

void LineRecordReader::open(const FileRange& range) {
  lines_.open(range);
  first_line_ = line_count_ = 0;
}

void LineRecordReader::open_lines(std::string_view lines) {
  lines_.open_lines(lines);
  first_line_ = line_count_ = 0;
}

std::optional<size_t> LineRecordReader::next() {
  first_line_ += line_count_;
  line_count_ = 0;
  if (first_line_ == lines_.block().count) {
    if (!lines_.next()) {
      return std::nullopt;
    }
    first_line_ = 0;
  }
  // Batches of even size, and a little over the usual one rather than two halves.
  const size_t left = lines_.block().count - first_line_;
  const size_t batches = std::max<size_t>(1, (left + batch_rows_ / 2) / batch_rows_);
  line_count_ = (left + batches - 1) / batches;
  return line_count_;
}

Vector LineRecordReader::offsets(const Selection& rows) {
  const LineBlock& block = lines_.block();
  Vector result = Vector::allocate(TypeKind::bigint, rows.size());
  for (size_t i = 0; i < rows.size(); ++i) {
    result.mutable_values<int64_t>()[i] =
        static_cast<int64_t>(block.offset + block.start(first_line_ + rows[i]));
  }
  return result;
}

uint64_t LineRecordReader::position() const {
  const LineBlock& block = lines_.block();
  const uint64_t reached = lines_.position();
  const size_t served = first_line_ + line_count_;
  if (served == block.count) {
    return reached;
  }
  const auto share = static_cast<double>(block.offset + block.start(served)) /
                     static_cast<double>(block.offset + block.text.size());
  return static_cast<uint64_t>(share * static_cast<double>(reached));
}

}  // namespace hq
