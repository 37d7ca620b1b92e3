#include "serde/text/text_reader.hpp"

#include <algorithm>
#include <vector>

#include "core/ascii.hpp"
#include "core/text_conversion.hpp"
#include "serde/text/encoding.hpp"
#include "serde/text/field_decoder.hpp"
#include "serde/text/misread_log.hpp"
#include "serde/text/plain_fields.hpp"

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
  return lines;
}

class TextReader : public RecordReader {
 public:
  TextReader(const TextFormat& format, const ReadRequest& request, const StatementContext& context)
      : format_(format),
        context_(context),
        columns_(request.columns),
        lines_(line_format_of(format, context.settings)),
        decoder_(format, context),
        log_(format, lines_, request.warn ? &context.warnings : nullptr),
        null_looks_plain_(std::any_of(format.null_text.begin(), format.null_text.end(), is_digit)) {}

  void open(const FileRange& range) override {
    lines_.open(range);
    first_line_ = row_count_ = 0;
  }

  void open_lines(std::string_view lines) override {
    lines_.open_lines(lines);
    first_line_ = row_count_ = 0;
  }

  std::optional<size_t> next() override {
    first_line_ += row_count_;
    row_count_ = 0;
    if (first_line_ == lines_.block().count) {
      if (!lines_.next()) {
        return std::nullopt;
      }
      first_line_ = 0;
    }
    // Batches of even size, and a little over the usual one rather than two halves.
    const size_t left = lines_.block().count - first_line_;
    const size_t batches = std::max<size_t>(1, (left + context_.batch_rows / 2) / context_.batch_rows);
    row_count_ = (left + batches - 1) / batches;
    if (row_count_ > fields_.size()) {
      fields_.resize(row_count_);
      next_field_starts_.resize(row_count_);
      others_.resize(row_count_);
    }
    next_field_ = SIZE_MAX;
    return row_count_;
  }

  Vector decode(size_t column, const Selection& rows) override {
    const Request request{columns_[column], format_.columns[columns_[column]].type, rows};
    find_fields(request);
    Vector values;
    if (has_plain_form(request.type) && !null_looks_plain_) {
      values = decode_plain(request);
    } else if (request.type.is_text() && !lines_.block().has_escape) {
      values = decode_text(request);
    } else {
      values = decode_each(request);
    }
    if (request.type.is_text() && !lines_.block().is_ascii) {
      check_encoding(request);
    }
    log_.flush();
    return values;
  }

  Vector offsets(const Selection& rows) override {
    const LineBlock& block = lines_.block();
    Vector result = Vector::allocate(TypeKind::bigint, rows.size());
    for (size_t i = 0; i < rows.size(); ++i) {
      result.mutable_values<int64_t>()[i] =
          static_cast<int64_t>(block.offset + block.starts[first_line_ + rows[i]]);
    }
    return result;
  }

  uint64_t position() const override {
    const LineBlock& block = lines_.block();
    const uint64_t reached = lines_.position();
    const size_t served = first_line_ + row_count_;
    if (served == block.count) {
      return reached;
    }
    const auto share = static_cast<double>(block.offset + block.starts[served]) /
                       static_cast<double>(block.offset + block.bytes);
    return static_cast<uint64_t>(share * static_cast<double>(reached));
  }

 private:
  struct Request {
    size_t field;
    const Type& type;
    const Selection& rows;
  };

  /// Fills `fields_`. It goes on from the field found last where it can, so that reading columns in their
  /// order passes over each line once.
  void find_fields(const Request& request) {
    const LineBlock& block = lines_.block();
    const bool goes_on = next_field_ <= request.field;
    const FieldSearch search{.bitmap = block.bitmap,
                             .line_ends = block.ends + first_line_,
                             .from = goes_on ? next_field_starts_.data() : block.starts + first_line_,
                             .skip = goes_on ? request.field - next_field_ : request.field,
                             .next = next_field_starts_.data()};
    format_.lines.search->find_fields(search, {request.rows.data(), request.rows.size()}, fields_.data());
    next_field_ = request.field + 1;
    if (format_.last_column_takes_rest && next_field_ == format_.columns.size()) {
      for (size_t i = 0; i < request.rows.size(); ++i) {
        if (fields_[i].size != FieldSpan::missing) {
          fields_[i].size = search.line_ends[request.rows[i]] - fields_[i].begin;
        }
      }
    }
  }

  std::string_view text_of(FieldSpan field) const { return {lines_.block().text + field.begin, field.size}; }

  void add_field(const Request& request, size_t index, VectorBuilder& builder) {
    const size_t line = first_line_ + request.rows[index];
    if (fields_[index].size == FieldSpan::missing) {
      builder.add_null();
      log_.note_missing(line, request.field);
    } else if (!decoder_.add(text_of(fields_[index]), builder)) {
      log_.note_unfit(line, request.field, text_of(fields_[index]));
    } else if (fields_[index].size == 0 && is_blank(line) && !request.type.is_text()) {
      log_.note_missing(line, request.field);
    }
  }

  /// In a table of one column an empty line is an empty value.
  bool is_blank(size_t line) const { return format_.columns.size() > 1 && lines_.block().line(line).empty(); }

  Vector decode_each(const Request& request) {
    VectorBuilder builder(request.type, request.rows.size());
    for (size_t i = 0; i < request.rows.size(); ++i) {
      add_field(request, i, builder);
    }
    return builder.finish();
  }

  Vector decode_plain(const Request& request) {
    const size_t count = request.rows.size();
    Vector result = Vector::allocate(request.type, Storage::int64, count);
    const size_t other_count = parse_plain_fields(request.type, lines_.block().text, {fields_.data(), count},
                                                  result.mutable_values<int64_t>(), others_.data());
    size_t odd_count = 0;
    for (const uint32_t index : std::span(others_.data(), other_count)) {
      const FieldSpan field = fields_[index];
      if (field.size == 0 ? !is_blank(first_line_ + request.rows[index])
                          : field.size == format_.null_text.size() && text_of(field) == format_.null_text) {
        result.mutable_values<int64_t>()[index] = 0;
        result.set_null(index);
      } else {
        others_[odd_count++] = index;
      }
    }
    return odd_count == 0 ? result : decode_odd(request, {others_.data(), odd_count}, std::move(result));
  }

  /// Fills in the fields that are neither plain nor plainly NULL.
  Vector decode_odd(const Request& request, std::span<const uint32_t> places, Vector result) {
    VectorBuilder builder(request.type, places.size());
    for (const uint32_t index : places) {
      add_field(request, index, builder);
    }
    const Vector odd = builder.finish();
    if (odd.storage() != result.storage()) {
      result = result.widen();
    }
    for (size_t i = 0; i < places.size(); ++i) {
      const Int128 value = odd.is_null(i) ? 0 : odd.decimal_at(i);
      if (result.storage() == Storage::int64) {
        result.mutable_values<int64_t>()[places[i]] = static_cast<int64_t>(value);
      } else {
        result.mutable_values<Int128>()[places[i]] = value;
      }
      if (odd.is_null(i)) {
        result.set_null(places[i]);
      }
    }
    return result;
  }

  Vector decode_text(const Request& request) {
    const size_t count = request.rows.size();
    const char* text = lines_.block().text;
    const StringRef null_text(format_.null_text);
    Vector result = Vector::allocate(request.type, count);
    StringRef* values = result.mutable_values<StringRef>();
    size_t long_bytes = 0;
    for (size_t i = 0; i < count; ++i) {
      const FieldSpan field = fields_[i];
      if (field.size == FieldSpan::missing) [[unlikely]] {
        result.set_null(i);
        log_.note_missing(first_line_ + request.rows[i], request.field);
        continue;
      }
      const StringRef value = StringRef::from_padded(text + field.begin, field.size);
      if (value == null_text) [[unlikely]] {
        result.set_null(i);
        continue;
      }
      values[i] = value;
      long_bytes += value.is_inline() ? 0 : field.size;
    }
    if (!request.type.is(TypeKind::string)) {
      fit_lengths(request.type, {values, count});
    }
    if (long_bytes > 0) {
      hold_text(result, long_bytes);
    }
    return result;
  }

  static void fit_lengths(const Type& type, std::span<StringRef> values) {
    const bool drops_spaces = type.is(TypeKind::character);
    for (StringRef& value : values) {
      if (value.size() > static_cast<size_t>(type.length()) ||
          (drops_spaces && value.view().ends_with(' '))) {
        value = StringRef(fit_text(value.view(), type));
      }
    }
  }

  /// A few strings are copied, lest each batch that an operator keeps holds on to a whole block.
  void hold_text(Vector& strings, size_t long_bytes) {
    constexpr size_t least_share = 32;
    if (long_bytes >= lines_.block().bytes / least_share) {
      strings.keep_alive(lines_.text_owner());
      return;
    }
    auto copies = std::make_shared_for_overwrite<char[]>(long_bytes);
    char* next = copies.get();
    for (StringRef& value : std::span(strings.mutable_values<StringRef>(), strings.size())) {
      if (!value.is_inline()) {
        std::memcpy(next, value.data(), value.size());
        value = StringRef(next, value.size());
        next += value.size();
      }
    }
    strings.keep_alive(std::move(copies));
  }

  void check_encoding(const Request& request) {
    for (size_t i = 0; i < request.rows.size(); ++i) {
      if (fields_[i].size != FieldSpan::missing && !is_utf8(text_of(fields_[i]))) {
        log_.note_not_utf8(first_line_ + request.rows[i], request.field);
      }
    }
  }

  const TextFormat& format_;
  const StatementContext& context_;
  std::vector<size_t> columns_;
  LineReader lines_;
  FieldDecoder decoder_;
  MisreadLog log_;
  /// A null text such as `-1` would pass for a number.
  bool null_looks_plain_;

  /// The batch's place in the block.
  size_t first_line_ = 0;
  size_t row_count_ = 0;
  /// The field after the one found last, and by row where it starts.
  size_t next_field_ = SIZE_MAX;
  std::vector<uint32_t> next_field_starts_;
  std::vector<FieldSpan> fields_;
  std::vector<uint32_t> others_;
};

}  // namespace

std::unique_ptr<RecordReader> make_text_reader(const TextFormat& format, const ReadRequest& request,
                                               const StatementContext& context) {
  return std::make_unique<TextReader>(format, request, context);
}

}  // namespace hq
