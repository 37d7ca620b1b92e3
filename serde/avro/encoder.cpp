#include "serde/avro/encoder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/calendar.hpp"
#include "core/decimal.hpp"
#include "serde/avro/binary.hpp"

namespace hq::avro {
namespace {

/// The fewest bytes of two's complement, the high one first.
void append_unscaled(std::string& out, Int128 value) {
  int count = 1;
  while (value >> ((8 * count) - 1) != 0 && value >> ((8 * count) - 1) != -1) {
    ++count;
  }
  append_number(out, count);
  while (count-- > 0) {
    out += static_cast<char>(value >> (8 * count));
  }
}

void append_text_value(std::string& out, const Schema& schema, std::string_view text) {
  if (schema.kind == Kind::enumeration) {
    const auto symbol = std::ranges::find(schema.symbols, text);
    if (symbol == schema.symbols.end()) {
      throw execution_error(fmt::format("'{}' is not a symbol of the enum {}", text, schema.name));
    }
    append_number(out, symbol - schema.symbols.begin());
  } else if (schema.kind != Kind::fixed) {
    append_sized(out, text);
  } else if (text.size() == schema.size) {
    out += text;
  } else {
    throw execution_error(
        fmt::format("a value has {} bytes, but the fixed {} has {}", text.size(), schema.name, schema.size));
  }
}

Error null_not_allowed() {
  return execution_error("a value is NULL, which the schema does not allow");
}

}  // namespace

void Encoder::append(std::string& out, const Schema& schema, const Vector& values, size_t row) {
  if (schema.kind != Kind::union_type && schema.kind != Kind::null && values.is_null(row)) {
    throw null_not_allowed();
  }
  switch (schema.kind) {
    case Kind::null:
      return;
    case Kind::union_type:
      return append_union(out, schema, values, row);
    case Kind::boolean:
      return out.push_back(static_cast<char>(values.at<uint8_t>(row)));
    case Kind::int32:
    case Kind::int64:
      return schema.type.is(TypeKind::timestamp) ? append_timestamp(out, schema, values.at<Int128>(row))
                                                 : append_number(out, values.at<int64_t>(row));
    case Kind::float32:
      return append_real(out, static_cast<float>(values.at<double>(row)));
    case Kind::float64:
      return append_real(out, values.at<double>(row));
    case Kind::record:
      for (size_t i = 0; i < schema.fields.size(); ++i) {
        append(out, *schema.fields[i].schema, values.children()[i], values.slot(row));
      }
      return;
    case Kind::array:
    case Kind::map:
      return append_items(out, schema, values, row);
    default:
      return schema.type.is(TypeKind::decimal)
                 ? append_unscaled(out, values.decimal_at(row))
                 : append_text_value(out, schema, values.at<StringRef>(row).view());
  }
}

void Encoder::append_union(std::string& out, const Schema& schema, const Vector& values, size_t row) {
  const Vector* held = &values;
  size_t tag = 0;
  if (schema.type.is(TypeKind::union_type) && !values.is_null(row)) {
    row = values.slot(row);
    tag = static_cast<size_t>(values.children()[0].at<int64_t>(row));
    held = &values.children()[tag + 1];
  }
  const bool is_null = held->is_null(row);
  for (size_t branch = 0; branch < schema.children.size(); ++branch) {
    if ((schema.children[branch]->kind == Kind::null) == is_null && (is_null || tag-- == 0)) {
      append_count(out, branch);
      return append(out, *schema.children[branch], *held, row);
    }
  }
  throw null_not_allowed();
}

void Encoder::append_items(std::string& out, const Schema& schema, const Vector& values, size_t row) {
  const ListEntry list = values.at<ListEntry>(row);
  const Vector& items = values.children()[0];
  if (list.length > 0) {
    append_count(out, list.length);
  }
  for (size_t item = list.offset; item < size_t{list.offset} + list.length; ++item) {
    if (schema.kind == Kind::array) {
      append(out, *schema.children[0], items, item);
      continue;
    }
    const Vector& keys = items.children()[0];
    if (keys.is_null(items.slot(item))) {
      throw execution_error("the key of a map is NULL");
    }
    append_sized(out, keys.at<StringRef>(items.slot(item)).view());
    append(out, *schema.children[0], items.children()[1], items.slot(item));
  }
  append_count(out, 0);
}

void Encoder::append_timestamp(std::string& out, const Schema& schema, Int128 nanos) {
  const Int128 count = floor_divide(nanos, schema.time_unit);
  if (!fits_int64(count)) {
    throw execution_error("a timestamp is too far from 1970");
  }
  cut_timestamps_ += count * schema.time_unit != nanos ? 1 : 0;
  append_number(out, static_cast<int64_t>(count));
}

}  // namespace hq::avro
