#include "serde/text/field_encoder.hpp"

#include "core/base64.hpp"
#include "core/text_conversion.hpp"

namespace hq {

FieldEncoder::FieldEncoder(const TextFormat& format, const StatementContext& context)
    : format_(format), context_(context) {
  escaped_as_.fill(-1);
  if (!format.lines.escape) {
    return;
  }
  for (const char byte : format.separators + *format.lines.escape) {
    escaped_as_[static_cast<uint8_t>(byte)] = static_cast<uint8_t>(byte);
  }
  // Hive does this only under serialization.escape.crlf, and else breaks the row; it always reads it back.
  escaped_as_['\n'] = 'n';
  escaped_as_['\r'] = 'r';
}

const TimeZone& FieldEncoder::zone() {
  if (!zone_) {
    zone_ = TimeZone::of_session(context_.settings);
  }
  return *zone_;
}

bool FieldEncoder::append(std::string& out, const Vector& values, size_t row, size_t level) {
  const Type& type = values.type();
  if (values.is_null(row)) {
    out += format_.null_text;
  } else if (type.is_text()) {
    const std::string_view text = values.at<StringRef>(row).view();
    const bool is_safe = append_string(out, text, level);
    if (type.is(TypeKind::character)) {
      const auto length = static_cast<size_t>(type.length());
      out.append(length - std::min(length, character_count(text)), ' ');
    }
    return is_safe;
  } else if (type.is(TypeKind::binary) && format_.binary_as_base64) {
    out += encode_base64(values.at<StringRef>(row).view());
  } else if (type.is(TypeKind::timestamp_local) || (!type.is_primitive() && format_.nested_as_json)) {
    append_text(out, values, row, zone());
  } else if (type.is_primitive()) {
    append_text(out, values, row);
  } else if (values.storage() == Storage::list) {
    return append_list(out, values, row, level);
  } else {
    return append_record(out, values, row, level);
  }
  return true;
}

bool FieldEncoder::append_string(std::string& out, std::string_view text, size_t level) const {
  if (!format_.lines.escape) {
    out += text;
    return level == 1 || text.find_first_of(std::string_view(format_.separators).substr(1, level - 1)) ==
                             std::string_view::npos;
  }
  for (const char byte : text) {
    const int16_t escaped = escaped_as_[static_cast<uint8_t>(byte)];
    if (escaped >= 0) {
      out += *format_.lines.escape;
    }
    out += escaped >= 0 ? static_cast<char>(escaped) : byte;
  }
  return true;
}

/// A map's entries are records, one level further in.
bool FieldEncoder::append_list(std::string& out, const Vector& values, size_t row, size_t level) {
  const ListEntry list = values.at<ListEntry>(row);
  bool is_safe = true;
  for (uint32_t i = 0; i < list.length; ++i) {
    if (i > 0) {
      out += format_.separators[level];
    }
    is_safe &= append(out, values.children()[0], list.offset + i, level + 1);
  }
  return is_safe;
}

bool FieldEncoder::append_record(std::string& out, const Vector& values, size_t row, size_t level) {
  const std::span<const Vector> fields = values.children();
  const size_t slot = values.slot(row);
  bool is_safe = true;
  for (size_t field = 0; field < fields.size(); ++field) {
    if (field > 0) {
      if (values.type().is(TypeKind::union_type) &&
          fields[0].at<int64_t>(slot) + 1 != static_cast<int64_t>(field)) {
        continue;
      }
      out += format_.separators[level];
    }
    is_safe &= append(out, fields[field], slot, level + 1);
  }
  return is_safe;
}

}  // namespace hq
