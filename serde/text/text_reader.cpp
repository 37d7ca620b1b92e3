#include "serde/text/text_reader.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "core/ascii.hpp"
#include "core/text_conversion.hpp"
#include "serde/text/encoding.hpp"
#include "serde/text/field_decoder.hpp"
#include "serde/text/line_serde.hpp"
#include "serde/text/misread_log.hpp"
#include "serde/text/plain_fields.hpp"

namespace hq {
namespace {

/// The two words of a `StringRef`, made without a branch and without a detour through memory.
struct StringWords {
  uint64_t head;
  uint64_t tail;

  /// `data` is padded.
  static StringWords of(const char* data, uint32_t size) {
    static constexpr auto masks = [] {
      std::array<StringWords, StringRef::inline_size + 2> by_size{};
      for (size_t bytes = 1; bytes <= StringRef::inline_size; ++bytes) {
        by_size[bytes].head = ~uint64_t{0} >> (64 - 8 * std::min<size_t>(bytes, 4));
        by_size[bytes].tail = bytes <= 4 ? 0 : ~uint64_t{0} >> (64 - 8 * (bytes - 4));
      }
      by_size.back().head = UINT32_MAX;
      return by_size;
    }();
    uint32_t front = 0;
    uint64_t back = 0;
    std::memcpy(&front, data, sizeof front);
    std::memcpy(&back, data + sizeof front, sizeof back);
    const StringWords& mask = masks[std::min<size_t>(size, masks.size() - 1)];
    const uint64_t pointer =
        reinterpret_cast<uintptr_t>(data) & -static_cast<uint64_t>(size > StringRef::inline_size);
    return {size | (front & mask.head) << 32, (back & mask.tail) | pointer};
  }
};

class TextReader : public LineRecordReader {
 public:
  TextReader(const TextFormat& format, const ReadRequest& request, const StatementContext& context)
      : LineRecordReader(format, context),
        format_(format),
        columns_(request.columns),
        decoder_(format, context),
        log_(format, lines_, request.warn ? &context.warnings : nullptr),
        null_looks_plain_(std::any_of(format.null_text.begin(), format.null_text.end(), is_digit)) {}

  Vector decode(size_t column, const Selection& rows) override {
    const Request request{columns_[column], format_.columns[columns_[column]].type, rows};
    find_fields(request);
    Vector values;
    if (reads_plain(request.type)) {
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

 private:
  struct Request {
    size_t field;
    const Type& type;
    const Selection& rows;
  };

  /// Fills `fields_`.
  void find_fields(const Request& request) {
    const LineBlock& block = lines_.block();
    fields_.resize(std::max(fields_.size(), request.rows.size()));
    block.find_fields(request.field, first_line_, {request.rows.data(), request.rows.size()}, fields_.data());
    if (format_.last_column_takes_rest && request.field + 1 == format_.columns.size()) {
      for (size_t i = 0; i < request.rows.size(); ++i) {
        if (!fields_[i].is_missing()) {
          fields_[i].end = block.end(first_line_ + request.rows[i]);
        }
      }
    }
  }

  std::string_view text_of(FieldSpan field) const {
    return {lines_.block().text.data() + field.begin(), field.size()};
  }

  bool reads_plain(const Type& type) const {
    return has_plain_form(type) && !null_looks_plain_ &&
           (!type.is(TypeKind::timestamp) || format_.timestamp_formats.empty());
  }

  void add_field(const Request& request, size_t index, VectorBuilder& builder) {
    const size_t line = first_line_ + request.rows[index];
    if (fields_[index].is_missing()) {
      builder.add_null();
      log_.note_missing(line, request.field);
    } else if (!decoder_.add(text_of(fields_[index]), builder)) {
      log_.note_unfit(line, request.field, text_of(fields_[index]));
    } else if (fields_[index].size() == 0 && is_blank(line) && !request.type.is_text()) {
      log_.note_missing(line, request.field);
    } else {
      log_.check_date(line, request.field, text_of(fields_[index]));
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
    Selection others;
    Vector result = parse_plain_fields(request.type, lines_.block().text.data(),
                                       {fields_.data(), request.rows.size()}, others);
    size_t odd_count = 0;
    for (const uint32_t index : others) {
      const FieldSpan field = fields_[index];
      if (field.size() == 0
              ? !is_blank(first_line_ + request.rows[index])
              : field.size() == format_.null_text.size() && text_of(field) == format_.null_text) {
        set_null(result, index);
      } else {
        others.data()[odd_count++] = index;
      }
    }
    return odd_count == 0 ? result : decode_odd(request, {others.data(), odd_count}, std::move(result));
  }

  /// A zero keeps the slot from making a narrow decimal overflow.
  static void set_null(Vector& numbers, size_t index) {
    if (numbers.storage() == Storage::int64) {
      numbers.mutable_values<int64_t>()[index] = 0;
    } else {
      const size_t width = slot_width(numbers.storage());
      std::memset(numbers.mutable_values<char>() + index * width, 0, width);
    }
    numbers.set_null(index);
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
    const size_t width = slot_width(result.storage());
    for (size_t i = 0; i < places.size(); ++i) {
      if (odd.is_null(i)) {
        set_null(result, places[i]);
      } else {
        std::memcpy(result.mutable_values<char>() + places[i] * width, odd.values<char>() + i * width, width);
      }
    }
    return result;
  }

  Vector decode_text(const Request& request) {
    const size_t count = request.rows.size();
    const char* text = lines_.block().text.data();
    const FieldSpan* fields = fields_.data();
    const uint64_t null_head = StringRef(format_.null_text).head();
    Vector result = Vector::allocate(request.type, count);
    StringRef* values = result.mutable_values<StringRef>();
    size_t long_bytes = 0;
    for (size_t i = 0; i < count; ++i) {
      const FieldSpan field = fields[i];
      const StringWords words = StringWords::of(text + field.begin(), field.size());
      if (field.is_missing()) [[unlikely]] {
        result.set_null(i);
        log_.note_missing(first_line_ + request.rows[i], request.field);
      } else if (words.head == null_head && text_of(field) == format_.null_text) [[unlikely]] {
        result.set_null(i);
      } else {
        std::memcpy(reinterpret_cast<char*>(values + i), &words.head, sizeof words.head);
        std::memcpy(reinterpret_cast<char*>(values + i) + sizeof words.head, &words.tail, sizeof words.tail);
        long_bytes += field.size() > StringRef::inline_size ? field.size() : 0;
      }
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
    if (long_bytes >= lines_.block().text.size() / least_share) {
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
      if (!fields_[i].is_missing() && !is_utf8(text_of(fields_[i]))) {
        log_.note_not_utf8(first_line_ + request.rows[i], request.field);
      }
    }
  }

  const TextFormat& format_;
  std::vector<size_t> columns_;
  FieldDecoder decoder_;
  MisreadLog log_;
  /// A null text such as `-1` would pass for a number.
  bool null_looks_plain_;
  std::vector<FieldSpan> fields_;
};

}  // namespace

std::unique_ptr<RecordReader> make_text_reader(const TextFormat& format, const ReadRequest& request,
                                               const StatementContext& context) {
  return std::make_unique<TextReader>(format, request, context);
}

}  // namespace hq
