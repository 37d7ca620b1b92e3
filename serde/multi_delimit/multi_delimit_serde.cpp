#include "serde/multi_delimit/multi_delimit_serde.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/ascii.hpp"
#include "core/vector_builder.hpp"
#include "serde/editing/record_patch.hpp"
#include "serde/text/encoding.hpp"
#include "serde/text/field_decoder.hpp"
#include "serde/text/field_encoder.hpp"
#include "serde/text/line_serde.hpp"
#include "serde/text/misread_log.hpp"

namespace hq {
namespace {

/// Where the first delimiter starts that does not follow the escape character, or `npos`.
size_t find_delimiter(std::string_view text, std::string_view delimiter, std::optional<char> escape) {
  if (!escape) {
    return text.find(delimiter);
  }
  for (size_t at = 0; at < text.size(); at += text[at] == *escape ? 2 : 1) {
    if (text.substr(at).starts_with(delimiter)) {
      return at;
    }
  }
  return std::string_view::npos;
}

class MultiDelimitReader : public LineRecordReader {
 public:
  MultiDelimitReader(const TextFormat& format, std::string_view delimiter, const ReadRequest& request,
                     const StatementContext& context)
      : LineRecordReader(format, context),
        format_(format),
        delimiter_(delimiter),
        columns_(request.columns),
        width_(columns_.empty() ? 0 : std::ranges::max(columns_) + 1),
        decoder_(format, context),
        log_(format, lines_, request.warn ? &context.warnings : nullptr) {}

  std::optional<size_t> next() override {
    fields_.clear();
    return LineRecordReader::next();
  }

  Vector decode(size_t column, const Selection& rows) override {
    // Later calls ask for no other rows.
    if (fields_.empty()) {
      fields_.resize(line_count_ * width_);
      for (const uint32_t row : rows) {
        cut(row);
      }
    }
    const size_t place = columns_[column];
    VectorBuilder builder(format_.columns[place].type, rows.size());
    const bool checks_encoding = builder.type().is_text() && !lines_.block().is_ascii;
    for (const uint32_t row : rows) {
      const std::optional<std::string_view>& field = fields_[row * width_ + place];
      if (!field) {
        builder.add_null();
        log_.note_missing(first_line_ + row, place);
      } else if (!decoder_.add(*field, builder)) {
        log_.note_unfit(first_line_ + row, place, *field);
      } else if (checks_encoding && !is_utf8(*field)) {
        log_.note_not_utf8(first_line_ + row, place);
      }
    }
    log_.flush();
    return builder.finish();
  }

 private:
  void cut(size_t row) {
    std::string_view rest = line_of(row);
    for (size_t place = 0; place < width_; ++place) {
      const bool takes_rest = format_.last_column_takes_rest && place + 1 == format_.columns.size();
      const size_t end =
          takes_rest ? std::string_view::npos : find_delimiter(rest, delimiter_, format_.lines.escape);
      fields_[row * width_ + place] = rest.substr(0, end);
      if (end == std::string_view::npos) {
        return;
      }
      rest.remove_prefix(end + delimiter_.size());
    }
  }

  const TextFormat& format_;
  std::string_view delimiter_;
  std::vector<size_t> columns_;
  /// How many fields of a line are looked for.
  size_t width_;
  FieldDecoder decoder_;
  MisreadLog log_;
  /// By row of the batch, then by place; empty until a column is decoded.
  std::vector<std::optional<std::string_view>> fields_;
};

class MultiDelimitSerDe : public LineSerDe {
 public:
  explicit MultiDelimitSerDe(const RowFormat& format)
      : LineSerDe(format), delimiter_(format.property("field.delim").value_or("")) {
    if (delimiter_.empty() || delimiter_.find_first_of("\n\r") != std::string::npos) {
      throw semantic_error(
          fmt::format("The MultiDelimitSerDe of {} needs the property field.delim, with no line break in it",
                      format.subject));
    }
    // It is enough to escape the delimiter's first byte.
    format_.lines.separator = format_.separators[0] = delimiter_.front();
    format_.separator_clause = "the property field.delim";
    format_.has_long_separator = delimiter_.size() > 1;
  }

  std::unique_ptr<RecordReader> make_reader(const ReadRequest& request,
                                            const StatementContext& context) const override {
    return std::make_unique<MultiDelimitReader>(format_, delimiter_, request, context);
  }

  std::unique_ptr<RecordWriter> make_writer(std::unique_ptr<ByteSink> output,
                                            const StatementContext& context) const override {
    std::vector<std::string> names;
    for (const Field& column : format_.columns) {
      names.push_back(column.name);
    }
    const auto encoder = std::make_shared<FieldEncoder>(format_, context);
    return make_line_writer(std::move(output), context, join(names, delimiter_),
                            [this, encoder, &context](std::string& out, const Batch& batch, size_t row) {
                              append_row(out, batch, row, *encoder, context.warnings);
                            });
  }

  std::unique_ptr<RecordPatch> make_patch(const EditRequest& request,
                                          const StatementContext& context) const override {
    return make_delimited_patch(format_, delimiter_, request, context);
  }

 private:
  void append_row(std::string& out, const Batch& batch, size_t row, FieldEncoder& encoder,
                  Warnings& warnings) const {
    for (size_t column = 0; column < batch.columns.size(); ++column) {
      const size_t start = out.size();
      const bool is_safe = encoder.append(out, batch.columns[column], row);
      const size_t size = out.size() - start;
      const bool is_last = column + 1 == batch.columns.size();
      out += is_last ? "" : delimiter_;

      // With the delimiter after it, since the end of a value may be the start of one.
      const std::string_view text = std::string_view(out).substr(start);
      const bool ends_early = find_delimiter(text, delimiter_, format_.lines.escape) < size &&
                              !(is_last && format_.last_column_takes_rest);
      if (!is_safe || ends_early || text.find_first_of("\n\r") != std::string_view::npos) {
        warnings.add(
            {.key = "separators in " + format_.subject,
             .text = fmt::format(
                 "{{count}} value(s) written to {} hold a line break or a separator, and will be "
                 "read as extra rows or fields. One is {} in column {}. Set the property escape.delim.",
                 format_.subject, quote_value(text.substr(0, size)), format_.columns[column].name)});
      }
    }
  }

  std::string delimiter_;
};

}  // namespace

std::unique_ptr<const SerDe> make_multi_delimit_serde(const RowFormat& format) {
  return std::make_unique<MultiDelimitSerDe>(format);
}

}  // namespace hq
