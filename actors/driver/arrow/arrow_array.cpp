#include <algorithm>
#include <numeric>

#include "actors/driver/arrow/arrow_export.hpp"
#include "core/error.hpp"
#include "core/utf8.hpp"

namespace hq {
namespace {

/// Rows of a vector. `absent` stands for a field of a NULL struct, or an alternative that was not taken.
using RowList = std::vector<uint32_t>;
constexpr uint32_t absent = UINT32_MAX;

struct MonthDayNano {
  int32_t months = 0;
  int32_t days = 0;
  int64_t nanoseconds = 0;
};

struct ArrayParts {
  explicit ArrayParts(size_t child_count) : children(child_count) {}

  /// Zeroed. The 128-bit elements align it for any type.
  template <class T>
  T* add_buffer(size_t count) {
    void* start = storage.emplace_back(count * sizeof(T) / sizeof(Int128) + 1).data();
    buffers.push_back(start);
    return static_cast<T*>(start);
  }

  std::vector<std::vector<Int128>> storage;
  std::vector<const void*> buffers;
  ArrowChildren<ArrowArray> children;
};

ArrowArray finished_array(std::unique_ptr<ArrayParts> parts, size_t rows, size_t nulls) {
  const ArrowArray node{.length = static_cast<int64_t>(rows),
                        .null_count = static_cast<int64_t>(nulls),
                        .n_buffers = static_cast<int64_t>(parts->buffers.size()),
                        .buffers = parts->buffers.data()};
  ArrowChildren<ArrowArray>& children = parts->children;
  return children.hand_over(node, std::move(parts));
}

int32_t checked_offset(size_t offset) {
  if (offset > INT32_MAX) {
    throw execution_error("A batch holds too much for one Arrow array: lower hq.batch.rows");
  }
  return static_cast<int32_t>(offset);
}

/// Hive's strings may hold any bytes, and Arrow's may not.
void append_valid_text(std::string& out, std::string_view text) {
  if (is_ascii(text)) {
    out += text;
    return;
  }
  for (size_t offset = 0; offset < text.size();) {
    const char32_t character = read_code_point(text, offset);
    const bool is_valid = character < 0xD800 || (character > 0xDFFF && character <= 0x10FFFF);
    append_code_point(out, is_valid ? character : replacement_character);
  }
}

/// Copies some rows of a vector into one Arrow array.
class ArrayMaker {
 public:
  ArrayMaker(const Type& type, const Vector& vector, RowList rows)
      : type_(type),
        vector_(vector),
        rows_(std::move(rows)),
        parts_(std::make_unique<ArrayParts>(type.fields().size() - (type.is(TypeKind::union_type) ? 1 : 0))) {
    std::ranges::replace_if(
        rows_, [&](uint32_t row) { return row != absent && vector.is_null(row); }, absent);
  }

  ArrowArray make() {
    if (type_.is(TypeKind::union_type)) {
      add_alternatives();
      return finished_array(std::move(parts_), rows_.size(), 0);
    }
    if (!type_.is(TypeKind::null)) {
      add_bits([](uint32_t) { return true; });
      add_values();
    }
    return finished_array(std::move(parts_), rows_.size(), std::ranges::count(rows_, absent));
  }

 private:
  void add_values() {
    const auto integer = [this](uint32_t row) { return vector_.at<int64_t>(row); };
    const auto real = [this](uint32_t row) { return vector_.at<double>(row); };
    switch (type_.kind()) {
      case TypeKind::boolean:
        return add_bits([this](uint32_t row) { return vector_.at<uint8_t>(row) != 0; });
      case TypeKind::tinyint:
        return add_fixed<int8_t>(integer);
      case TypeKind::smallint:
        return add_fixed<int16_t>(integer);
      case TypeKind::integer:
      case TypeKind::date:
      case TypeKind::interval_year_month:
        return add_fixed<int32_t>(integer);
      case TypeKind::bigint:
        return add_fixed<int64_t>(integer);
      case TypeKind::float32:
        return add_fixed<float>(real);
      case TypeKind::float64:
        return add_fixed<double>(real);
      case TypeKind::decimal:
        return add_fixed<Int128>([this](uint32_t row) { return vector_.decimal_at(row); });
      case TypeKind::timestamp:
      case TypeKind::timestamp_local:
        return add_fixed<int64_t>([this](uint32_t row) { return microseconds(vector_.at<Int128>(row)); });
      case TypeKind::interval_day_time:
        return add_fixed<MonthDayNano>([this](uint32_t row) { return interval(vector_.at<Int128>(row)); });
      case TypeKind::array:
      case TypeKind::map:
        return add_elements();
      case TypeKind::structure:
        return add_fields();
      default:
        return add_strings();
    }
  }

  static Int128 microseconds(Int128 nanoseconds) {
    return nanoseconds / 1000 - (nanoseconds % 1000 < 0 ? 1 : 0);
  }

  static MonthDayNano interval(Int128 nanoseconds) {
    constexpr int64_t day = int64_t{86400} * 1'000'000'000;
    return {.days = static_cast<int32_t>(nanoseconds / day),
            .nanoseconds = static_cast<int64_t>(nanoseconds % day)};
  }

  template <class Test>
  void add_bits(Test is_set) {
    auto* bits = parts_->add_buffer<uint8_t>(rows_.size() / 8 + 1);
    for (size_t i = 0; i < rows_.size(); ++i) {
      bits[i / 8] |= (rows_[i] != absent && is_set(rows_[i]) ? 1 : 0) << (i % 8);
    }
  }

  template <class T, class Read>
  void add_fixed(Read read) {
    T* values = parts_->add_buffer<T>(rows_.size());
    for (size_t i = 0; i < rows_.size(); ++i) {
      if (rows_[i] != absent) {
        values[i] = static_cast<T>(read(rows_[i]));
      }
    }
  }

  void add_strings() {
    auto* offsets = parts_->add_buffer<int32_t>(rows_.size() + 1);
    std::string bytes;
    for (size_t i = 0; i < rows_.size(); ++i) {
      const std::string_view value = rows_[i] == absent ? "" : vector_.at<StringRef>(rows_[i]).view();
      if (type_.is(TypeKind::binary)) {
        bytes += value;
      } else {
        append_valid_text(bytes, value);
      }
      offsets[i + 1] = checked_offset(bytes.size());
    }
    std::ranges::copy(bytes, parts_->add_buffer<char>(bytes.size()));
  }

  void add_elements() {
    auto* offsets = parts_->add_buffer<int32_t>(rows_.size() + 1);
    RowList elements;
    for (size_t i = 0; i < rows_.size(); ++i) {
      const ListEntry list = rows_[i] == absent ? ListEntry() : vector_.at<ListEntry>(rows_[i]);
      offsets[i + 1] = checked_offset(elements.size() + list.length);
      elements.resize(offsets[i + 1]);
      std::iota(elements.begin() + offsets[i], elements.end(), list.offset);
    }
    parts_->children[0] = ArrayMaker(type_.element(), vector_.children()[0], std::move(elements)).make();
    if (type_.is(TypeKind::map) && parts_->children[0].children[0]->null_count > 0) {
      throw execution_error("A map with a NULL key cannot be given to Arrow");
    }
  }

  RowList slots() const {
    RowList slots = rows_;
    for (uint32_t& slot : slots) {
      slot = slot == absent ? absent : static_cast<uint32_t>(vector_.slot(slot));
    }
    return slots;
  }

  void add_fields() {
    for (size_t i = 0; i < type_.fields().size(); ++i) {
      parts_->children[i] = ArrayMaker(type_.fields()[i].type, vector_.children()[i], slots()).make();
    }
  }

  /// Arrow's unions are never NULL themselves, so that is a NULL of the first alternative.
  void add_alternatives() {
    const std::span<const Vector> children = vector_.children();
    const auto tag_of = [&](uint32_t slot) { return static_cast<size_t>(children[0].at<int64_t>(slot)); };
    add_fixed<int8_t>([&](uint32_t row) { return tag_of(static_cast<uint32_t>(vector_.slot(row))); });
    for (size_t tag = 0; tag + 1 < children.size(); ++tag) {
      RowList chosen = slots();
      std::ranges::replace_if(
          chosen, [&](uint32_t slot) { return slot != absent && tag_of(slot) != tag; }, absent);
      parts_->children[tag] =
          ArrayMaker(type_.fields()[tag + 1].type, children[tag + 1], std::move(chosen)).make();
    }
  }

  const Type& type_;
  const Vector& vector_;
  /// With `absent` for NULL too.
  RowList rows_;
  std::unique_ptr<ArrayParts> parts_;
};

}  // namespace

ArrowArray arrow_array_of(std::span<const Field> fields, const Batch& batch) {
  RowList rows(batch.rows);
  std::iota(rows.begin(), rows.end(), 0);
  auto parts = std::make_unique<ArrayParts>(fields.size());
  parts->buffers.push_back(nullptr);
  for (size_t i = 0; i < fields.size(); ++i) {
    parts->children[i] = ArrayMaker(fields[i].type, batch.columns[i], rows).make();
  }
  return finished_array(std::move(parts), batch.rows, 0);
}

}  // namespace hq
