#include "serde/text/text_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <vector>

#include "core/calendar.hpp"
#include "core/limits.hpp"
#include "serde/text/field_encoder.hpp"
#include "serde/text/misread_log.hpp"

namespace hq {
namespace {

/// Rows are passed on in pieces of about this size.
constexpr size_t piece_bytes = size_t{128} << 10;
/// More than any number or date takes, with the separator after it.
constexpr size_t short_field_bytes = 48;

/// The columns that have a loop of their own, and `other` for those that go through the `FieldEncoder`.
enum class Shape : uint8_t { integer, decimal, date, string, other };

char* put_integer(char* out, int64_t value) {
  return std::to_chars(out, out + short_field_bytes, value).ptr;
}

/// Exactly `count` digits; returns the rest of the number.
uint64_t put_digits(char* out, uint64_t value, int count) {
  for (int place = count - 1; place >= 0; --place) {
    out[place] = static_cast<char>('0' + value % 10);
    value /= 10;
  }
  return value;
}

char* put_decimal(char* out, int64_t unscaled, int scale) {
  *out = '-';
  out += unscaled < 0 ? 1 : 0;
  const uint64_t magnitude =
      unscaled < 0 ? -static_cast<uint64_t>(unscaled) : static_cast<uint64_t>(unscaled);
  std::array<char, Type::max_int64_precision> fraction{};
  out = put_integer(out, static_cast<int64_t>(put_digits(fraction.data(), magnitude, scale)));
  *out++ = '.';
  std::memcpy(out, fraction.data(), fraction.size());
  return out + scale;
}

/// Null for a year that does not have four digits.
char* put_date(char* out, int64_t days) {
  const CivilDate date = civil_from_days(days);
  if (date.year < 0 || date.year > 9999) {
    return nullptr;
  }
  put_digits(out, static_cast<uint64_t>(date.year), 4);
  put_digits(out + 5, static_cast<uint64_t>(date.month), 2);
  put_digits(out + 8, static_cast<uint64_t>(date.day), 2);
  out[4] = out[7] = '-';
  return out + 10;
}

/// Text that grows without being cleared first.
class Piece {
 public:
  std::string_view text() const { return {bytes_.get(), size_}; }
  void clear() { size_ = 0; }

  char* room_for(size_t bytes) {
    if (size_ + bytes > capacity_) [[unlikely]] {
      capacity_ = std::max(2 * (size_ + bytes), size_t{4096});
      auto larger = std::make_unique_for_overwrite<char[]>(capacity_);
      std::copy_n(bytes_.get(), size_, larger.get());
      bytes_ = std::move(larger);
    }
    return bytes_.get() + size_;
  }
  void end_at(const char* end) { size_ = static_cast<size_t>(end - bytes_.get()); }

 private:
  std::unique_ptr<char[]> bytes_;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

class TextWriter : public RecordWriter {
 public:
  TextWriter(const TextFormat& format, std::unique_ptr<ByteSink> output, const StatementContext& context)
      : format_(format), context_(context), output_(std::move(output)), encoder_(format, context) {
    if (format.lines.header_lines > 0) {
      write_header();
    }
  }

  void write_rows(const Batch& batch, std::span<const uint32_t> rows) override {
    shapes_.clear();
    for (const Vector& column : batch.columns) {
      shapes_.push_back(shape_of(column));
    }
    while (!rows.empty()) {
      piece_.clear();
      holds_nested_separator_ = false;
      size_t count = 0;
      size_t last_start = 0;
      for (; count < rows.size() && piece_.text().size() < piece_bytes; ++count) {
        last_start = piece_.text().size();
        put_row(batch.columns, shapes_, rows[count]);
      }
      check_record_bytes(piece_.text().size() - last_start - 1, "A row to be written");
      if (!format_.lines.escape && (holds_nested_separator_ || has_stray_separator(count))) {
        warn_of_separators(batch, rows.first(count));
      }
      rows = rows.subspan(count);
      output_->write(piece_.text());
    }
  }

  void pause() override {
    piece_ = {};
    output_->pause();
  }

  void finish() override {
    output_->write(std::string(format_.lines.footer_lines, '\n'));
    output_->finish();
  }

 private:
  void write_header() {
    std::string header;
    for (const Field& column : format_.columns) {
      if (&column != format_.columns.data()) {
        header += format_.lines.separator;
      }
      header += column.name;
    }
    std::replace_if(
        header.begin(), header.end(), [](char byte) { return byte == '\n' || byte == '\r'; }, ' ');
    output_->write(header.append(format_.lines.header_lines, '\n'));
  }

  Shape shape_of(const Vector& column) const {
    const Type& type = column.type();
    if (type.is(TypeKind::decimal) && column.storage() == Storage::int64 &&
        type.scale() <= Type::max_int64_precision) {
      return type.scale() == 0 ? Shape::integer : Shape::decimal;
    }
    if ((type.is(TypeKind::string) || type.is(TypeKind::varchar)) && !format_.lines.escape) {
      return Shape::string;
    }
    return type.is_integral() ? Shape::integer : type.is(TypeKind::date) ? Shape::date : Shape::other;
  }

  void put_row(std::span<const Vector> columns, std::span<const Shape> shapes, size_t row) {
    char* end = piece_.room_for(1) + 1;
    for (size_t column = 0; column < columns.size(); ++column) {
      end = put_field(columns[column], shapes[column], row);
      *end++ = format_.lines.separator;
      piece_.end_at(end);
    }
    end[-1] = '\n';
    piece_.end_at(end);
  }

  /// Returns the field's end, after which there is room for a separator.
  char* put_field(const Vector& column, Shape shape, size_t row) {
    if (column.is_null(row)) {
      return put_text(format_.null_text);
    }
    char* out = piece_.room_for(short_field_bytes);
    switch (shape) {
      case Shape::integer:
        return put_integer(out, column.at<int64_t>(row));
      case Shape::decimal:
        return put_decimal(out, column.at<int64_t>(row), column.type().scale());
      case Shape::string: {
        const StringRef& text = column.at<StringRef>(row);
        if (!text.is_inline()) {
          return put_text(text.view());
        }
        std::memcpy(out, text.data(), StringRef::inline_size);
        return out + text.size();
      }
      case Shape::date:
        if (char* end = put_date(out, column.at<int64_t>(row))) {
          return end;
        }
        break;
      case Shape::other:
        break;
    }
    field_.clear();
    holds_nested_separator_ |= !encoder_.append(field_, column, row);
    return put_text(field_);
  }

  char* put_text(std::string_view text) {
    return std::copy(text.begin(), text.end(), piece_.room_for(text.size() + 1));
  }

  /// Counting over the whole piece is far cheaper than searching each value.
  bool has_stray_separator(size_t rows) const {
    const char separator = format_.lines.separator;
    constexpr size_t run_bytes = 240;  // so that a byte can count them, sixteen at a time
    size_t count = 0;
    for (std::string_view text = piece_.text(); !text.empty();
         text.remove_prefix(std::min(text.size(), run_bytes))) {
      uint8_t in_run = 0;
      for (const char byte : text.substr(0, run_bytes)) {
        in_run += static_cast<uint8_t>((byte == separator) | (byte == '\n') | (byte == '\r'));
      }
      count += in_run;
    }
    return count != rows * format_.columns.size();
  }

  void warn_of_separators(const Batch& batch, std::span<const uint32_t> rows) {
    Warning warning{.key = "separators in " + format_.subject, .count = 0};
    for (const uint32_t row : rows) {
      for (size_t column = 0; column < batch.columns.size(); ++column) {
        if (!reads_back(batch, column, row) && warning.count++ == 0) {
          warning.text = describe_separator(format_.columns[column]);
        }
      }
    }
    if (warning.count > 0) {
      context_.warnings.add(std::move(warning));
    }
  }

  /// Leaves the field's text in `field_`.
  bool reads_back(const Batch& batch, size_t column, size_t row) {
    field_.clear();
    const bool is_safe = encoder_.append(field_, batch.columns[column], row);
    const bool takes_rest = format_.last_column_takes_rest && column + 1 == batch.columns.size();
    return is_safe && field_.find_first_of("\n\r") == std::string::npos &&
           (takes_rest || field_.find(format_.lines.separator) == std::string::npos);
  }

  std::string describe_separator(const Field& column) const {
    return fmt::format(
        "{{count}} value(s) written to {} hold a line break or a separator, and will be read as extra rows "
        "or "
        "fields. One is {} in column {}. Add ESCAPED BY '\\\\' to the row format.",
        format_.subject, quote_value(field_), column.name);
  }

  const TextFormat& format_;
  const StatementContext& context_;
  std::unique_ptr<ByteSink> output_;
  FieldEncoder encoder_;
  std::vector<Shape> shapes_;
  Piece piece_;
  std::string field_;
  bool holds_nested_separator_ = false;
};

}  // namespace

std::unique_ptr<RecordWriter> make_text_writer(const TextFormat& format, std::unique_ptr<ByteSink> output,
                                               const StatementContext& context) {
  return std::make_unique<TextWriter>(format, std::move(output), context);
}

}  // namespace hq
