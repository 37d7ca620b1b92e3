#include "serde/csv/csv_serde.hpp"

#include <fmt/core.h>

#include "serde/csv/csv_reader.hpp"
#include "serde/csv/csv_splitter.hpp"
#include "serde/editing/record_patch.hpp"
#include "serde/text/field_encoder.hpp"
#include "serde/text/line_serde.hpp"
#include "serde/text/misread_log.hpp"

namespace hq {
namespace {

void append_quoted(std::string& out, std::string_view text, const CsvDialect& dialect) {
  out += dialect.quote;
  for (const std::string_view escaped[] = {dialect.quote, dialect.written_escape}; !text.empty();) {
    size_t at = text.size();
    for (const std::string_view character : escaped) {
      at = character.empty() ? at : std::min(at, text.substr(0, at).find(character));
    }
    out += text.substr(0, at);
    if (at < text.size()) {
      out.append(dialect.written_escape).push_back(text[at++]);
    }
    text.remove_prefix(at);
  }
  out += dialect.quote;
}

/// Quotes every field but NULL, as Hive does.
class CsvLineEncoder {
 public:
  CsvLineEncoder(const TextFormat& format, const CsvDialect& dialect, const StatementContext& context)
      : format_(format), dialect_(dialect), warnings_(context.warnings), encoder_(format, context) {}

  void operator()(std::string& out, const Batch& batch, size_t row) {
    for (size_t column = 0; column < batch.columns.size(); ++column) {
      out += column == 0 ? "" : dialect_.separator;
      append_field(out, column, batch.columns[column], row);
    }
  }

  void append_field(std::string& out, size_t column, const Vector& values, size_t row) {
    if (values.is_null(row)) {
      out += dialect_.null_text.value_or("");
      return;
    }
    field_.clear();
    encoder_.append(field_, values, row);
    check_field(format_.columns[column]);
    append_quoted(out, field_, dialect_);
  }

 private:
  bool holds(std::string_view character) const {
    return !character.empty() && field_.find(character) != std::string::npos;
  }

  void check_field(const Field& column) {
    if (dialect_.quote.empty() && (holds(dialect_.separator) || holds("\n") || holds("\r"))) {
      warn(column, "a line break or a separator", "quoteChar to a quote");
    } else if (!dialect_.multiline && (holds("\n") || holds("\r"))) {
      warn(column, "a line break", "hq.csv.multiline to true");
    } else if (dialect_.escape != dialect_.written_escape && holds(dialect_.escape)) {
      warn(column, "a backslash", "escapeChar to ''");
    }
  }

  void warn(const Field& column, std::string_view what, std::string_view remedy) {
    warnings_.add({.key = fmt::format("{} in {}", what, format_.subject),
                   .text = fmt::format(
                       "{{count}} value(s) written to {} hold {}, and will not read back as they are. One "
                       "is {} in column {}. Set the property {}.",
                       format_.subject, what, quote_value(field_), column.name, remedy)});
  }

  const TextFormat& format_;
  const CsvDialect& dialect_;
  Warnings& warnings_;
  FieldEncoder encoder_;
  std::string field_;
};

class CsvPatch final : public FieldPatch {
 public:
  CsvPatch(const TextFormat& format, const CsvDialect& dialect, const EditRequest& request,
           const StatementContext& context)
      : FieldPatch(request, dialect.separator, dialect.null_text.value_or("")),
        dialect_(dialect),
        splitter_(dialect),
        encoder_(format, dialect, context) {}

  bool is_unfinished(std::string_view lines) override {
    if (!dialect_.multiline) {
      return false;
    }
    splitter_.written_fields(lines);
    return splitter_.in_quotes();
  }

  bool spans_lines() const override { return dialect_.multiline && !dialect_.quote.empty(); }

 private:
  std::vector<std::string_view> split(std::string_view record) override {
    if (record.empty()) {
      return {};
    }
    std::vector<std::string_view> fields = splitter_.written_fields(record);
    if (splitter_.in_quotes() && fields.size() <= request_.columns.back() + 1) {
      throw unsafe_edit_error(request_,
                              "a line ends within quotes, so it is unclear where an updated field is");
    }
    return fields;
  }

  bool encode(std::string& out, size_t place, const Vector& values, size_t row) override {
    encoder_.append_field(out, place, values, row);
    return true;
  }

  const CsvDialect& dialect_;
  CsvSplitter splitter_;
  CsvLineEncoder encoder_;
};

class CsvSerDe : public LineSerDe {
 public:
  explicit CsvSerDe(const RowFormat& format) : LineSerDe(format), dialect_(read_csv_dialect(format)) {
    format_.lines.separator = dialect_.separator[0];
    format_.lines.escape.reset();
    format_.separator_clause = "the property separatorChar";
  }

  /// A range's start may lie within quotes, and nothing there tells.
  bool can_split(const FileStatus& file) const override {
    return !dialect_.multiline && LineSerDe::can_split(file);
  }

  std::unique_ptr<RecordReader> make_reader(const ReadRequest& request,
                                            const StatementContext& context) const override {
    return make_csv_reader(format_, dialect_, request, context);
  }

  std::unique_ptr<RecordWriter> make_writer(std::unique_ptr<ByteSink> output,
                                            const StatementContext& context) const override {
    std::string header;
    for (const Field& column : format_.columns) {
      header += header.empty() ? "" : dialect_.separator;
      append_quoted(header, column.name, dialect_);
    }
    return make_line_writer(std::move(output), context, header, CsvLineEncoder(format_, dialect_, context));
  }

  std::unique_ptr<RecordPatch> make_patch(const EditRequest& request,
                                          const StatementContext& context) const override {
    return std::make_unique<CsvPatch>(format_, dialect_, request, context);
  }

 private:
  CsvDialect dialect_;
};

}  // namespace

std::unique_ptr<const SerDe> make_csv_serde(const RowFormat& format) {
  return std::make_unique<CsvSerDe>(format);
}

bool has_only_strings(const RowFormat& format) {
  return format.storage.serde == csv_serde_class && !flag_property(format, "hq.csv.typed");
}

}  // namespace hq
