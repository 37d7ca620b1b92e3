#include "serde/text/field_decoder.hpp"

#include <algorithm>
#include <array>
#include <unordered_set>

#include "core/base64.hpp"
#include "core/calendar.hpp"
#include "core/text_conversion.hpp"

namespace hq {
namespace {

template <class Number>
bool add_parsed(const std::optional<Number>& parsed, void (VectorBuilder::*add)(Number),
                VectorBuilder& builder) {
  if (parsed) {
    (builder.*add)(*parsed);
  }
  return parsed.has_value();
}

/// The keys that a map has had so far.
class KeySet {
 public:
  /// False if the key is known.
  bool insert(std::string_view key) {
    if (count_ < few_.size()) {
      few_[count_] = key;
      const bool is_new = std::find(few_.begin(), few_.begin() + count_, key) == few_.begin() + count_;
      count_ += is_new ? 1 : 0;
      return is_new;
    }
    return std::find(few_.begin(), few_.end(), key) == few_.end() && others_.insert(key).second;
  }

 private:
  std::array<std::string_view, 16> few_;
  size_t count_ = 0;
  std::unordered_set<std::string_view> others_;
};

}  // namespace

/// The pieces of a text between the separators of one level that are not escaped.
class FieldDecoder::Pieces {
 public:
  Pieces(std::string_view text, size_t level, const TextFormat& format)
      : rest_(text), separator_(format.separators[level]), escape_(format.lines.escape) {}

  bool has_more() const { return has_more_; }
  /// All that follows the pieces taken.
  std::string_view rest() const { return rest_; }

  std::string_view take() {
    size_t end = 0;
    while (end < rest_.size() && rest_[end] != separator_) {
      end += rest_[end] == escape_ ? 2 : 1;
    }
    const std::string_view piece = rest_.substr(0, end);
    has_more_ = end < rest_.size();
    rest_.remove_prefix(has_more_ ? end + 1 : rest_.size());
    return piece;
  }

 private:
  std::string_view rest_;
  char separator_;
  std::optional<char> escape_;
  bool has_more_ = true;
};

FieldDecoder::FieldDecoder(const TextFormat& format, const StatementContext& context)
    : format_(format),
      context_(context),
      this_year_(civil_from_nanos(context.start_time).date.year),
      extended_booleans_(format.extended_booleans ||
                         context.settings.boolean("hive.lazysimple.extended_boolean_literal")) {}

bool FieldDecoder::add(std::string_view text, size_t level, VectorBuilder& builder) {
  if (text == format_.null_text || builder.type().is(TypeKind::null)) {
    builder.add_null();
    return true;
  }
  switch (builder.type().kind()) {
    case TypeKind::array:
      return add_array(text, level, builder);
    case TypeKind::map:
      return add_map(text, level, builder);
    case TypeKind::structure:
      return add_struct(text, level, builder);
    case TypeKind::union_type:
      return add_union(text, level, builder);
    default:
      if (add_primitive(text, builder)) {
        return true;
      }
      builder.add_null();
      // These are other programs' ways to write NULL, and NULL is what they become.
      return text.empty() || text == "NULL" || text == "null" || text == "\\N";
  }
}

bool FieldDecoder::add_primitive(std::string_view text, VectorBuilder& builder) {
  const Type& type = builder.type();
  switch (type.kind()) {
    case TypeKind::boolean:
      return add_parsed(parse_boolean(text, extended_booleans_), &VectorBuilder::add_bool, builder);
    case TypeKind::float32:
      return add_parsed(parse_float(text), &VectorBuilder::add_double, builder);
    case TypeKind::float64:
      return add_parsed(parse_double(text), &VectorBuilder::add_double, builder);
    case TypeKind::decimal:
      return add_parsed(parse_decimal(text, type), &VectorBuilder::add_int128, builder);
    case TypeKind::date:
      return add_parsed(parse_date(text), &VectorBuilder::add_int64, builder);
    case TypeKind::timestamp:
      return add_parsed(read_timestamp(text), &VectorBuilder::add_int128, builder);
    case TypeKind::timestamp_local:
      if (!zone_) {
        zone_ = TimeZone::of_session(context_.settings);
      }
      return add_parsed(parse_timestamp_local(text, *zone_), &VectorBuilder::add_int128, builder);
    case TypeKind::interval_year_month:
      return add_parsed(parse_interval_year_month(text), &VectorBuilder::add_int64, builder);
    case TypeKind::interval_day_time:
      return add_parsed(parse_interval_day_time(text), &VectorBuilder::add_int128, builder);
    case TypeKind::string:
      builder.add_string(unescape(text));
      return true;
    case TypeKind::varchar:
    case TypeKind::character:
      builder.add_string(fit_text(unescape(text), type));
      return true;
    case TypeKind::binary:
      builder.add_string(format_.binary_as_base64 && looks_like_base64(text) ? decode_base64(text)
                                                                             : std::string(text));
      return true;
    default:
      return add_parsed(parse_integer(text, type.kind()), &VectorBuilder::add_int64, builder);
  }
}

std::optional<Int128> FieldDecoder::read_timestamp(std::string_view text) const {
  for (const std::optional<DatePattern>& pattern : format_.timestamp_formats) {
    if (pattern) {
      if (const auto nanos = pattern->parse(text, this_year_, DatePattern::Match::strict)) {
        return nanos;
      }
    } else if (const auto millis = parse_integer(text)) {
      return Int128{*millis} * nanos_per_milli;
    }
  }
  // Unlike a cast, Hive's reader takes no date without a time.
  return text.find(':') == std::string_view::npos ? std::nullopt : parse_timestamp(text);
}

bool FieldDecoder::add_array(std::string_view text, size_t level, VectorBuilder& builder) {
  bool fits = true;
  for (Pieces elements(text, level, format_); !text.empty() && elements.has_more();) {
    fits &= add(elements.take(), level + 1, builder.child());
  }
  builder.end_list();
  return fits;
}

/// As in Hive, an entry whose key is NULL, or is that of an earlier entry, is left out.
bool FieldDecoder::add_map(std::string_view text, size_t level, VectorBuilder& builder) {
  VectorBuilder& entries = builder.child();
  const Type& key_type = builder.type().key();
  KeySet keys;
  bool fits = true;
  for (Pieces pieces(text, level, format_); !text.empty() && pieces.has_more();) {
    Pieces entry(pieces.take(), level + 1, format_);
    const std::string_view key = entry.take();
    if (key == format_.null_text || !keys.insert(key)) {
      continue;
    }
    if (!key_type.is_primitive()) {
      fits &= add(key, level + 2, entries.child(0));
    } else if (!add_primitive(key, entries.child(0))) {
      fits &= key.empty();
      continue;
    }
    if (entry.has_more()) {
      fits &= add(entry.rest(), level + 2, entries.child(1));
    } else {
      entries.child(1).add_null();
    }
    entries.end_record();
  }
  builder.end_list();
  return fits;
}

bool FieldDecoder::add_struct(std::string_view text, size_t level, VectorBuilder& builder) {
  Pieces pieces(text, level, format_);
  bool fits = true;
  for (size_t field = 0; field < builder.type().fields().size(); ++field) {
    if (pieces.has_more()) {
      fits &= add(pieces.take(), level + 1, builder.child(field));
    } else {
      builder.child(field).add_null();
    }
  }
  builder.end_record();
  return fits;
}

bool FieldDecoder::add_union(std::string_view text, size_t level, VectorBuilder& builder) {
  Pieces pieces(text, level, format_);
  const size_t alternatives = builder.type().fields().size() - 1;
  const std::optional<int64_t> tag = parse_integer(pieces.take(), TypeKind::tinyint);
  if (!tag || static_cast<size_t>(*tag) >= alternatives) {
    builder.add_null();
    return text.empty();
  }
  builder.child(0).add_int64(*tag);
  bool fits = true;
  for (size_t alternative = 0; alternative < alternatives; ++alternative) {
    if (alternative == static_cast<size_t>(*tag) && pieces.has_more()) {
      fits = add(pieces.rest(), level + 1, builder.child(alternative + 1));
    } else {
      builder.child(alternative + 1).add_null();
    }
  }
  builder.end_record();
  return fits;
}

/// Valid until the next call.
std::string_view FieldDecoder::unescape(std::string_view text) {
  const std::optional<char> escape = format_.lines.escape;
  if (!escape || text.find(*escape) == std::string_view::npos) {
    return text;
  }
  unescaped_.clear();
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] != *escape || at + 1 == text.size()) {
      unescaped_ += text[at];
      continue;
    }
    const char escaped = text[++at];
    unescaped_ += escaped == 'n' ? '\n' : escaped == 'r' ? '\r' : escaped;
  }
  return unescaped_;
}

}  // namespace hq
