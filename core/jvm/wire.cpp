#include "core/jvm/wire.hpp"

#include <cstring>

#include "core/calendar.hpp"
#include "core/error.hpp"
#include "core/vector_builder.hpp"

namespace hq {
namespace {

static_assert(static_cast<int>(TypeKind::decimal) == 8 && static_cast<int>(TypeKind::union_type) == 21,
              "host/Types.java lists the kinds in their order");

constexpr size_t most_message_bytes = INT32_MAX - 1024;

Error garbled_reply() {
  return execution_error("The Java host's answer makes no sense: an ObjectInspector may contradict itself");
}

}  // namespace

template <class Number>
void JavaRequest::add_number(Number number) {
  bytes_.append(reinterpret_cast<const char*>(&number), sizeof number);
}

JavaRequest& JavaRequest::add_byte(uint8_t value) {
  bytes_ += static_cast<char>(value);
  return *this;
}

JavaRequest& JavaRequest::add_count(size_t count) {
  add_number(static_cast<uint32_t>(count));
  return *this;
}

JavaRequest& JavaRequest::add_text(std::string_view text) {
  if (bytes_.size() + text.size() > most_message_bytes) {
    throw execution_error("One batch of rows has more than the 2 GB that Java can take. Lower hq.batch.rows");
  }
  add_count(text.size());
  bytes_ += text;
  return *this;
}

JavaRequest& JavaRequest::add_texts(std::span<const std::string> texts) {
  add_count(texts.size());
  for (const std::string& text : texts) {
    add_text(text);
  }
  return *this;
}

JavaRequest& JavaRequest::add_properties(const std::map<std::string, std::string>& properties) {
  add_count(properties.size());
  for (const auto& [name, value] : properties) {
    add_text(name).add_text(value);
  }
  return *this;
}

JavaRequest& JavaRequest::add_type(const Type& type) {
  add_byte(static_cast<uint8_t>(type.kind()));
  if (type.is(TypeKind::decimal)) {
    add_count(type.precision()).add_count(type.scale());
  } else if (type.is(TypeKind::varchar) || type.is(TypeKind::character)) {
    add_count(type.length());
  } else if (type.is(TypeKind::array)) {
    add_type(type.element());
  } else if (type.is(TypeKind::map)) {
    add_type(type.key()).add_type(type.value());
  } else if (!type.is_primitive()) {
    const std::span<const Field> fields = type.fields().subspan(type.is(TypeKind::union_type) ? 1 : 0);
    add_count(fields.size());
    for (const Field& field : fields) {
      add_text(field.name).add_type(field.type);
    }
  }
  return *this;
}

JavaRequest& JavaRequest::add_column(const Vector& column, size_t rows) {
  add_count(0);
  const size_t start = bytes_.size();
  for (size_t row = 0; row < rows; ++row) {
    add_value(column, row);
  }
  const auto size = static_cast<uint32_t>(bytes_.size() - start);
  std::memcpy(bytes_.data() + start - sizeof size, &size, sizeof size);
  return *this;
}

JavaRequest& JavaRequest::add(const JavaRequest& more) {
  bytes_ += more.bytes_;
  return *this;
}

void JavaRequest::add_value(const Vector& column, size_t row) {
  const Type& type = column.type();
  const bool is_null = column.is_null(row) || type.is(TypeKind::null);
  add_byte(is_null ? 0 : 1);
  if (is_null) {
    return;
  }
  if (type.is(TypeKind::decimal)) {
    return add_number(column.decimal_at(row));
  }
  switch (column.storage()) {
    case Storage::byte:
      return add_number(column.at<uint8_t>(row));
    case Storage::int64:
      return add_number(column.at<int64_t>(row));
    case Storage::float64:
      return add_number(column.at<double>(row));
    case Storage::int128: {
      const Int128 seconds = floor_divide(column.at<Int128>(row), nanos_per_second);
      add_number(static_cast<int64_t>(seconds));
      return add_number(static_cast<int32_t>(column.at<Int128>(row) - seconds * nanos_per_second));
    }
    case Storage::string:
      add_text(column.at<StringRef>(row).view());
      return;
    case Storage::list: {
      const ListEntry list = column.at<ListEntry>(row);
      const Vector& elements = column.children().front();
      add_count(list.length);
      for (size_t at = list.offset; at < size_t{list.offset} + list.length; ++at) {
        type.is(TypeKind::map) ? add_record(elements, elements.slot(at)) : add_value(elements, at);
      }
      return;
    }
    case Storage::record:
      return add_record(column, column.slot(row));
  }
}

void JavaRequest::add_record(const Vector& column, size_t slot) {
  const std::span<const Vector> fields = column.children();
  if (column.type().is(TypeKind::union_type)) {
    const auto tag = static_cast<uint8_t>(fields.front().at<int64_t>(slot));
    return add_byte(tag).add_value(fields[tag + 1], slot);
  }
  for (const Vector& field : fields) {
    add_value(field, slot);
  }
}

std::string_view JavaReply::take(size_t size) {
  if (size > bytes_.size() - taken_) {
    throw garbled_reply();
  }
  taken_ += size;
  return {bytes_.data() + taken_ - size, size};
}

template <class Number>
Number JavaReply::take_number() {
  Number number{};
  std::memcpy(&number, take(sizeof number).data(), sizeof number);
  return number;
}

uint8_t JavaReply::take_byte() {
  return take_number<uint8_t>();
}

uint32_t JavaReply::take_count() {
  return take_number<uint32_t>();
}

std::string_view JavaReply::take_text() {
  return take(take_count());
}

Type JavaReply::take_type() {
  const auto kind = static_cast<TypeKind>(take_byte());
  if (kind > TypeKind::union_type) {
    throw garbled_reply();
  }
  if (kind == TypeKind::decimal) {
    const auto precision = take_number<int32_t>();
    return Type::decimal(precision, take_number<int32_t>());
  }
  if (kind == TypeKind::varchar || kind == TypeKind::character) {
    const auto length = take_number<int32_t>();
    return kind == TypeKind::varchar ? Type::varchar(length) : Type::character(length);
  }
  if (kind == TypeKind::array || kind == TypeKind::map) {
    Type first = take_type();
    return kind == TypeKind::array ? Type::array(std::move(first)) : Type::map(std::move(first), take_type());
  }
  if (kind < TypeKind::array) {
    return kind;
  }
  std::vector<Field> fields;
  std::vector<Type> alternatives;
  for (uint32_t left = take_count(); left > 0; --left) {
    fields.push_back({std::string(take_text()), take_type()});
    alternatives.push_back(fields.back().type);
  }
  return kind == TypeKind::structure ? Type::structure(std::move(fields)) : Type::union_of(alternatives);
}

Vector JavaReply::take_column(const Type& type, size_t rows) {
  const size_t size = take_count();
  const size_t start = taken_;
  VectorBuilder column(type, std::min(rows, size));
  for (size_t row = 0; row < rows; ++row) {
    take_value(column);
  }
  if (taken_ - start != size) {
    throw garbled_reply();
  }
  return column.finish();
}

void JavaReply::take_value(VectorBuilder& column) {
  const Type& type = column.type();
  if (take_byte() == 0) {
    return column.add_null();
  }
  if (type.is(TypeKind::decimal)) {
    return column.add_int128(take_number<Int128>());
  }
  switch (type.storage()) {
    case Storage::byte:
      return column.add_bool(take_byte() != 0);
    case Storage::int64:
      return column.add_int64(take_number<int64_t>());
    case Storage::float64:
      return column.add_double(take_number<double>());
    case Storage::int128: {
      const Int128 seconds = take_number<int64_t>();
      return column.add_int128(seconds * nanos_per_second + take_number<int32_t>());
    }
    case Storage::string:
      return column.add_string(take_text());
    case Storage::list:
      for (uint32_t left = take_count(); left > 0; --left) {
        type.is(TypeKind::map) ? take_record(column.child()) : take_value(column.child());
      }
      return column.end_list();
    case Storage::record:
      return take_record(column);
  }
}

void JavaReply::take_record(VectorBuilder& column) {
  const size_t fields = column.type().fields().size();
  const bool is_union = column.type().is(TypeKind::union_type);
  const size_t tag = is_union ? take_byte() : 0;
  if (is_union) {
    if (tag + 1 >= fields) {
      throw garbled_reply();
    }
    column.child(0).add_int64(static_cast<int64_t>(tag));
  }
  for (size_t field = is_union ? 1 : 0; field < fields; ++field) {
    !is_union || field == tag + 1 ? take_value(column.child(field)) : column.child(field).add_null();
  }
  column.end_record();
}

}  // namespace hq
