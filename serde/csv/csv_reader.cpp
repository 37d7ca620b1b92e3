#include "serde/csv/csv_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/limits.hpp"
#include "serde/csv/csv_splitter.hpp"
#include "serde/text/encoding.hpp"
#include "serde/text/field_decoder.hpp"
#include "serde/text/line_serde.hpp"
#include "serde/text/misread_log.hpp"

namespace hq {
namespace {

class CsvReader : public LineRecordReader {
 public:
  CsvReader(const TextFormat& format, const CsvDialect& dialect, const ReadRequest& request,
            const StatementContext& context)
      : LineRecordReader(format, context),
        format_(format),
        dialect_(dialect),
        columns_(request.columns),
        warnings_(request.warn ? &context.warnings : nullptr),
        splitter_(dialect),
        decoder_(format, context),
        log_(format, lines_, warnings_) {}

  void open(const FileRange& range) override {
    splitter_.drop_open_field();
    LineRecordReader::open(range);
  }

  std::optional<size_t> next() override {
    start_batch();
    if (!LineRecordReader::next()) {
      if (splitter_.in_quotes()) {
        throw never_closed();
      }
      return std::nullopt;
    }
    for (size_t line = first_line_; line < first_line_ + line_count_; ++line) {
      split_line(line);
    }
    if (splitter_.in_quotes()) {
      keep_open_record();
    }
    warn_of_lines();
    return records_.size();
  }

  Vector decode(size_t column, const Selection& rows) override {
    const size_t place = columns_[column];
    VectorBuilder builder(format_.columns[place].type, rows.size());
    for (const uint32_t row : rows) {
      const Record& record = records_[row];
      if (place < record.field_count) {
        add_field(fields_[record.first_field + place], record.last_line, place, builder);
      } else {
        builder.add_null();
        log_.note_missing(record.last_line, place);
      }
    }
    log_.flush();
    return builder.finish();
  }

  Vector offsets(const Selection& rows) override {
    VectorBuilder builder(TypeKind::bigint, rows.size());
    for (const uint32_t row : rows) {
      builder.add_int64(static_cast<int64_t>(records_[row].offset));
    }
    return builder.finish();
  }

 private:
  struct Record {
    size_t first_field = 0;
    size_t field_count = 0;
    size_t last_line = 0;
    uint64_t offset = 0;
  };

  /// Only the fields of a record that is still open stay.
  void start_batch() {
    records_.clear();
    fields_.erase(
        fields_.begin(),
        fields_.begin() + static_cast<ptrdiff_t>(splitter_.in_quotes() ? open_.first_field : fields_.size()));
    open_.first_field = 0;
    earlier_heap_ = std::exchange(heap_, {});
  }

  void split_line(size_t line) {
    const LineBlock& block = lines_.block();
    const bool continues = splitter_.in_quotes();
    if (!continues) {
      open_ = {.first_field = fields_.size(), .offset = block.offset + block.start(line)};
    }
    // To Hive a blank line has no fields at all.
    if (const std::string_view text = block.line(line); continues || !text.empty()) {
      splitter_.split(text, fields_, heap_);
      if (splitter_.lost_escape()) {
        lost_escapes_.note(line);
      }
    }
    if (splitter_.in_quotes() && dialect_.multiline) {
      open_line_number_ = continues ? open_line_number_ : lines_.line_number(line);
      splitter_.add_line_break(block.text.substr(block.end(line), block.start(line + 1) - block.end(line)));
      return;
    }
    if (splitter_.in_quotes()) {
      splitter_.drop_open_field();
      open_quotes_.note(line);
    }
    open_.field_count = fields_.size() - open_.first_field;
    open_.last_line = line;
    records_.push_back(open_);
  }

  /// The block's text is gone when the record goes on, and the heap is gone a batch later.
  void keep_open_record() {
    size_t bytes = splitter_.open_field_bytes();
    for (CsvField& field : std::span(fields_).subspan(open_.first_field)) {
      char* copy = heap_.allocate(field.text.size());
      std::ranges::copy(field.text, copy);
      field.text = {copy, field.text.size()};
      bytes += field.text.size();
    }
    if (bytes > max_record_bytes) {
      throw execution_error(
          fmt::format("The record in line {} of {} has more than {} MiB; is a quote never closed?",
                      open_line_number_, lines_.range().file.path, max_record_bytes >> 20));
    }
  }

  Error never_closed() const {
    return execution_error(fmt::format("The record in line {} of {} opens a quote that is never closed",
                                       open_line_number_, lines_.range().file.path));
  }

  void add_field(const CsvField& field, size_t line, size_t place, VectorBuilder& builder) {
    const Type& type = builder.type();
    if (!field.is_quoted &&
        (field.text == dialect_.null_text || (field.text.empty() && type.storage() != Storage::string))) {
      builder.add_null();
    } else if (type.is_text()) {
      decoder_.add_primitive(field.text, builder);
      if (!lines_.block().is_ascii && !is_utf8(field.text)) {
        log_.note_not_utf8(line, place);
      }
    } else if (!decoder_.add(field.text, builder)) {
      log_.note_unfit(line, place, field.text);
    } else {
      log_.check_date(line, place, field.text);
    }
  }

  void warn_of_lines() {
    open_quotes_.warn(warnings_, "open quotes in " + format_.subject, lines_, [&](const std::string& place) {
      return fmt::format(
          "{{count}} line(s) in {} end within quotes, so a field became NULL or a record was split. The "
          "first is {}. "
          "If quoted fields hold line breaks, set the property hq.csv.multiline to true{}.",
          format_.subject, place,
          dialect_.escape.empty() ? "" : "; if backslashes are plain text, set escapeChar to ''");
    });
    lost_escapes_.warn(warnings_, "lost escapes in " + format_.subject, lines_,
                       [&](const std::string& place) {
                         return fmt::format(
                             "{{count}} line(s) in {} lost a {} that escapes nothing. The first is {}. To "
                             "keep it, set the property "
                             "escapeChar to ''.",
                             format_.subject, quote_value(dialect_.escape), place);
                       });
  }

  const TextFormat& format_;
  const CsvDialect& dialect_;
  std::vector<size_t> columns_;
  Warnings* warnings_;
  CsvSplitter splitter_;
  FieldDecoder decoder_;
  MisreadLog log_;
  LineTally open_quotes_;
  LineTally lost_escapes_;

  std::vector<Record> records_;
  std::vector<CsvField> fields_;
  StringHeap heap_;
  StringHeap earlier_heap_;
  /// The record whose lines are being split.
  Record open_;
  uint64_t open_line_number_ = 0;
};

}  // namespace

std::unique_ptr<RecordReader> make_csv_reader(const TextFormat& format, const CsvDialect& dialect,
                                              const ReadRequest& request, const StatementContext& context) {
  return std::make_unique<CsvReader>(format, dialect, request, context);
}

}  // namespace hq
