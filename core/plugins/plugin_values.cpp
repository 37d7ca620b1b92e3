#include "core/plugins/plugin_values.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text_conversion.hpp"

namespace hq {
namespace {

std::string primitive_text(const hq_value& value) {
  std::string text;
  if (value.kind == HQ_BOOLEAN) {
    text = value.as.boolean ? "true" : "false";
  } else if (value.kind == HQ_INTEGER) {
    append_integer(text, value.as.integer);
  } else if (value.kind == HQ_REAL) {
    append_double(text, value.as.real);
  } else {
    text.assign(value.as.text.data, value.as.text.size);
  }
  return text;
}

bool holds_integer(const Type& type, int64_t number) {
  return type.is(TypeKind::bigint) || (type.is(TypeKind::integer) && number == static_cast<int32_t>(number));
}

}  // namespace

bool plugins_take(const Type& type) {
  return !type.is(TypeKind::union_type) &&
         std::ranges::all_of(type.fields(), [](const Field& field) { return plugins_take(field.type); });
}

const hq_value* PluginValues::row_of(std::span<const Vector> columns, size_t row) {
  texts_.clear();
  lists_.clear();
  row_.clear();
  for (const Vector& column : columns) {
    row_.push_back(value_of(column, row));
  }
  return row_.data();
}

hq_value PluginValues::value_of(const Vector& vector, size_t row) {
  const Type& type = vector.type();
  if (vector.is_null(row)) {
    return hq_null();
  }
  if (type.is_integral()) {
    return hq_integer(vector.at<int64_t>(row));
  }
  if (type.is_floating()) {
    return hq_real(vector.at<double>(row));
  }
  if (vector.storage() == Storage::string) {
    const std::string_view text = vector.at<StringRef>(row).view();
    return hq_string(text.data(), text.size());
  }
  if (type.is(TypeKind::boolean)) {
    return hq_boolean(vector.at<uint8_t>(row) != 0);
  }
  if (!type.is_primitive()) {
    return list_of(vector, row);
  }
  std::string& text = texts_.emplace_back();
  append_text(text, vector, row, zone_for(type));
  return hq_string(text.data(), text.size());
}

hq_value PluginValues::list_of(const Vector& vector, size_t row) {
  std::vector<hq_value>& items = lists_.emplace_back();
  if (vector.storage() == Storage::record) {
    for (const Vector& field : vector.children()) {
      items.push_back(value_of(field, vector.slot(row)));
    }
  } else {
    const ListEntry list = vector.at<ListEntry>(row);
    for (size_t i = 0; i < list.length; ++i) {
      items.push_back(value_of(vector.children().front(), list.offset + i));
    }
  }
  return hq_list(items.data(), items.size());
}

void PluginValues::append(VectorBuilder& out, const hq_value& value) {
  const Type& type = out.type();
  if (value.kind == HQ_NULL) {
    out.add_null();
  } else if ((value.kind == HQ_LIST) == type.is_primitive()) {
    throw execution_error(fmt::format("It gave {} for a value of type {}",
                                      type.is_primitive() ? "a list" : "no list", type.name()));
  } else if (value.kind == HQ_LIST) {
    append_nested(out, {value.as.list.items, value.as.list.count});
  } else if (value.kind == HQ_TEXT && (type.is(TypeKind::string) || type.is(TypeKind::binary))) {
    out.add_string({value.as.text.data, value.as.text.size});
  } else if (value.kind == HQ_INTEGER && holds_integer(type, value.as.integer)) {
    out.add_int64(value.as.integer);
  } else if (value.kind == HQ_REAL && type.is_floating()) {
    out.add_double(type.is(TypeKind::float32) ? static_cast<float>(value.as.real) : value.as.real);
  } else if (value.kind == HQ_BOOLEAN && type.is(TypeKind::boolean)) {
    out.add_bool(value.as.boolean);
  } else {
    append_converted(out, value);
  }
}

void PluginValues::append_nested(VectorBuilder& out, std::span<const hq_value> items) {
  const Type& type = out.type();
  if (!type.is(TypeKind::structure)) {
    for (const hq_value& item : items) {
      const bool lacks_key =
          item.kind != HQ_LIST || item.as.list.count == 0 || item.as.list.items->kind == HQ_NULL;
      if (type.is(TypeKind::map) && lacks_key) {
        throw execution_error("It gave a map's entry that is not a list of a key and a value");
      }
      append(out.child(), item);
    }
    out.end_list();
    return;
  }
  if (items.size() != type.fields().size()) {
    throw execution_error(
        fmt::format("It gave {} field(s) for a value of type {}", items.size(), type.name()));
  }
  for (size_t i = 0; i < items.size(); ++i) {
    append(out.child(i), items[i]);
  }
  out.end_record();
}

void PluginValues::append_converted(VectorBuilder& out, const hq_value& value) {
  const std::string text = primitive_text(value);
  const Value parsed = parse_value(text, out.type(), zone_for(out.type()));
  if (parsed.is_null()) {
    misfit_(text, out.type());
  }
  out.add_value(parsed);
}

const TimeZone& PluginValues::zone_for(const Type& type) {
  if (!type.is(TypeKind::timestamp_local)) {
    return utc_;
  }
  if (!session_zone_) {
    session_zone_ = TimeZone::of_session(settings_);
  }
  return *session_zone_;
}

}  // namespace hq
