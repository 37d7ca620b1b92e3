#include "core/text_conversion.hpp"

#include <algorithm>

#include "core/utf8.hpp"

namespace hq {
namespace {

bool starts_character(char byte) {
  return !is_continuation_byte(byte);
}

template <class T>
Value boxed(const std::optional<T>& value) {
  return value ? Value(*value) : Value();
}

void append_padded_text(std::string& out, std::string_view text, const Type& type) {
  out += text;
  if (type.is(TypeKind::character)) {
    const auto length = static_cast<size_t>(type.length());
    out.append(length - std::min(length, character_count(text)), ' ');
  }
}

void append_primitive(std::string& out, const Vector& vector, size_t row, const TimeZone& zone) {
  switch (vector.type().kind()) {
    case TypeKind::boolean:
      out += vector.at<uint8_t>(row) != 0 ? "true" : "false";
      return;
    case TypeKind::float32:
      return append_float(out, static_cast<float>(vector.at<double>(row)));
    case TypeKind::float64:
      return append_double(out, vector.at<double>(row));
    case TypeKind::decimal:
      return append_decimal(out, {vector.decimal_at(row), vector.type().scale()});
    case TypeKind::date:
      return append_date(out, vector.at<int64_t>(row));
    case TypeKind::timestamp:
      return append_timestamp(out, vector.at<Int128>(row));
    case TypeKind::timestamp_local:
      return append_timestamp_local(out, vector.at<Int128>(row), zone);
    case TypeKind::interval_year_month:
      return append_interval_year_month(out, vector.at<int64_t>(row));
    case TypeKind::interval_day_time:
      return append_interval_day_time(out, vector.at<Int128>(row));
    default:
      return vector.type().is_integral()
                 ? append_integer(out, vector.at<int64_t>(row))
                 : append_padded_text(out, vector.at<StringRef>(row).view(), vector.type());
  }
}

bool is_quoted_in_json(const Type& type) {
  return type.is_text() || type.is(TypeKind::date) || type.is(TypeKind::timestamp) ||
         type.is(TypeKind::timestamp_local);
}

void append_json(std::string& out, const Vector& vector, size_t row, const TimeZone& zone);

void append_json_list(std::string& out, const Vector& vector, size_t row, const TimeZone& zone) {
  const bool is_map = vector.type().is(TypeKind::map);
  const ListEntry list = vector.at<ListEntry>(row);
  const Vector& elements = vector.children()[0];
  out += is_map ? '{' : '[';
  for (size_t element = list.offset; element < size_t{list.offset} + list.length; ++element) {
    if (element != list.offset) {
      out += ',';
    }
    if (is_map) {
      append_json(out, elements.children()[0], elements.slot(element), zone);
      out += ':';
      append_json(out, elements.children()[1], elements.slot(element), zone);
    } else {
      append_json(out, elements, element, zone);
    }
  }
  out += is_map ? '}' : ']';
}

void append_json_record(std::string& out, const Vector& vector, size_t row, const TimeZone& zone) {
  const std::span<const Vector> fields = vector.children();
  const size_t slot = vector.slot(row);
  out += '{';
  if (vector.type().is(TypeKind::union_type)) {
    const int64_t tag = fields[0].at<int64_t>(slot);
    append_integer(out, tag);
    out += ':';
    append_json(out, fields[static_cast<size_t>(tag) + 1], slot, zone);
  } else {
    for (size_t i = 0; i < fields.size(); ++i) {
      out += i == 0 ? "\"" : ",\"";
      out += vector.type().fields()[i].name;
      out += "\":";
      append_json(out, fields[i], slot, zone);
    }
  }
  out += '}';
}

void append_json(std::string& out, const Vector& vector, size_t row, const TimeZone& zone) {
  const Type& type = vector.type();
  if (vector.is_null(row) || type.is(TypeKind::null)) {
    out += "null";
  } else if (vector.storage() == Storage::list) {
    append_json_list(out, vector, row, zone);
  } else if (vector.storage() == Storage::record) {
    append_json_record(out, vector, row, zone);
  } else if (type.is(TypeKind::decimal)) {
    append_decimal(out, strip_trailing_zeros({vector.decimal_at(row), type.scale()}));
  } else if (!is_quoted_in_json(type)) {
    append_primitive(out, vector, row, zone);
  } else {
    std::string text;
    append_primitive(text, vector, row, zone);
    append_json_string(out, text);
  }
}

}  // namespace

size_t character_count(std::string_view text) {
  return static_cast<size_t>(std::ranges::count_if(text, starts_character));
}

std::string_view fit_text(std::string_view text, const Type& type) {
  if (!type.is(TypeKind::character) && !type.is(TypeKind::varchar)) {
    return text;
  }
  if (text.size() > static_cast<size_t>(type.length())) {
    int room = type.length();
    const auto cut =
        std::ranges::find_if(text, [&](char byte) { return starts_character(byte) && room-- == 0; });
    text = {text.begin(), cut};
  }
  return type.is(TypeKind::character) ? text.substr(0, text.find_last_not_of(' ') + 1) : text;
}

Value parse_value(std::string_view text, const Type& type, const TimeZone& zone) {
  switch (type.kind()) {
    case TypeKind::boolean:
      return boxed(parse_boolean(text));
    case TypeKind::float32:
      return boxed(parse_float(text));
    case TypeKind::float64:
      return boxed(parse_double(text));
    case TypeKind::decimal:
      return boxed(parse_decimal(text, type));
    case TypeKind::date:
      return boxed(parse_date(text));
    case TypeKind::timestamp:
      return boxed(parse_timestamp(text));
    case TypeKind::timestamp_local:
      return boxed(parse_timestamp_local(text, zone));
    case TypeKind::interval_year_month:
      return boxed(parse_interval_year_month(text));
    case TypeKind::interval_day_time:
      return boxed(parse_interval_day_time(text));
    default:
      if (type.is_integral()) {
        return boxed(parse_integer(text, type.kind()));
      }
      return type.storage() == Storage::string ? Value(std::string(fit_text(text, type))) : Value();
  }
}

void append_text(std::string& out, const Vector& vector, size_t row, const TimeZone& zone) {
  if (vector.is_null(row) || vector.type().is(TypeKind::null)) {
    out += "NULL";
  } else if (vector.type().is_primitive()) {
    append_primitive(out, vector, row, zone);
  } else {
    append_json(out, vector, row, zone);
  }
}

std::string value_text(const Value& value, const Type& type, const TimeZone& zone) {
  std::string text;
  append_text(text, Vector::constant(type, value, 1), 0, zone);
  return text;
}

}  // namespace hq
