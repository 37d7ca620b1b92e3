#include "serde/json/json_decoder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/ascii.hpp"
#include "core/calendar.hpp"
#include "core/text_conversion.hpp"

namespace hq {
namespace {

const JsonToken* after(const JsonToken* value) {
  return value + value->span;
}

bool is_container(const JsonToken* value) {
  return value->kind == JsonKind::array || value->kind == JsonKind::object;
}

bool is_number(const JsonToken* value) {
  return value->kind == JsonKind::integer || value->kind == JsonKind::fraction;
}

}  // namespace

JsonMembers::JsonMembers(std::span<const Field> fields, const JsonDialect& dialect)
    : dialect_(dialect), field_count_(fields.size()) {
  for (size_t field = 0; field < fields.size(); ++field) {
    const std::string& key = dialect.key_of(fields[field]);
    fields_.emplace(dialect.ignores_case ? to_lower(key) : key, field);
  }
  // Hive has written its own names for columns into files.
  for (size_t field = 0; field < fields.size() && !dialect.is_openx; ++field) {
    fields_.emplace(fmt::format("_col{}", field), field);
  }
}

size_t JsonMembers::field_of(std::string key) const {
  if (dialect_.dots_in_keys) {
    std::ranges::replace(key, '.', '_');
  }
  const auto found = fields_.find(dialect_.ignores_case ? to_lower(key) : key);
  return found == fields_.end() ? field_count_ : found->second;
}

void JsonMembers::find(const JsonToken* record, const char* document, const JsonToken** values) {
  size_t place = 0;
  if (record->kind == JsonKind::array) {
    for (const JsonToken* element = record + 1; element != after(record) && place < field_count_;
         element = after(element)) {
      values[place++] = element;
    }
    return;
  }
  for (const JsonToken* key = record + 1; key != after(record); key = after(key + 1), ++place) {
    const std::string_view written(document + key->offset, key->length);
    if (place == last_keys_.size() || last_keys_[place].first != written) {
      std::string scratch;
      last_keys_.resize(std::max(last_keys_.size(), place + 1));
      last_keys_[place] = {std::string(written),
                           field_of(std::string(JsonNode(key, document).text(scratch)))};
    }
    if (const size_t field = last_keys_[place].second; field < field_count_) {
      values[field] = key + 1;
    }
  }
}

JsonDecoder::JsonDecoder(const TextFormat& format, const JsonDialect& dialect,
                         const StatementContext& context)
    : dialect_(dialect), fields_(format, context) {}

bool JsonDecoder::add(const JsonToken* value, const char* document, VectorBuilder& builder) {
  document_ = document;
  values_.clear();
  return add(value, builder);
}

bool JsonDecoder::add(const JsonToken* value, VectorBuilder& builder) {
  if (value == nullptr || value->kind == JsonKind::null || builder.type().is(TypeKind::null)) {
    builder.add_null();
    return true;
  }
  switch (builder.type().kind()) {
    case TypeKind::array:
      return add_array(value, builder);
    case TypeKind::map:
      return add_map(value, builder);
    case TypeKind::structure:
      return add_struct(value, builder);
    case TypeKind::union_type:
      return add_union(value, builder);
    default:
      return add_primitive(value, builder);
  }
}

/// A number as it is written, a string bare, and anything else as compact JSON. Valid until the next call.
std::string_view JsonDecoder::text_of(const JsonToken* value) {
  return value->kind == JsonKind::escaped_string || is_container(value)
             ? JsonNode(value, document_).text(scratch_)
             : std::string_view(document_ + value->offset, value->length);
}

bool JsonDecoder::add_primitive(const JsonToken* value, VectorBuilder& builder) {
  const Type& type = builder.type();
  const std::string_view text = text_of(value);
  if (fields_.add_primitive(text, builder) || (is_number(value) && add_number(text, builder))) {
    return true;
  }
  refuse(value, type);
  if (is_container(value) || !(type.is(TypeKind::boolean) || type.is(TypeKind::decimal))) {
    return false;
  }
  builder.add_value(type.is(TypeKind::boolean) ? Value(false) : Value());
  has_doubt_ = true;
  return true;
}

/// The numbers that a text file could not have: an integer with an exponent, and a time since 1970.
bool JsonDecoder::add_number(std::string_view text, VectorBuilder& builder) const {
  const Type& type = builder.type();
  const std::optional<Int128> billionths = parse_decimal(text, Type::decimal(28, 9));
  if (billionths && type.is(TypeKind::timestamp) && dialect_.is_openx) {
    constexpr size_t least_millisecond_digits = 13;
    const bool is_millis = text.size() >= least_millisecond_digits && std::ranges::all_of(text, is_digit);
    builder.add_int128(is_millis ? *billionths / 1000 : *billionths);
    return true;
  }
  std::string whole;
  if (billionths && type.is_integral()) {
    append_decimal(whole, {*billionths, 9});
    if (const std::optional<int64_t> number = parse_integer(whole, type.kind())) {
      builder.add_int64(*number);
      return true;
    }
  }
  return false;
}

bool JsonDecoder::add_array(const JsonToken* value, VectorBuilder& builder) {
  const bool is_array = value->kind == JsonKind::array;
  if (!is_array && !dialect_.is_openx) {
    return refuse(value, builder.type());
  }
  size_t index = 0;
  for (const JsonToken* element = is_array ? value + 1 : value; element != after(value);
       element = after(element), ++index) {
    if (!add(element, builder.child())) {
      return refuse_within(fmt::format("[{}]", index));
    }
  }
  builder.end_list();
  return true;
}

/// A repeated key keeps its first place and its last value.
bool JsonDecoder::add_map(const JsonToken* value, VectorBuilder& builder) {
  if (value->kind != JsonKind::object) {
    return refuse(value, builder.type());
  }
  std::unordered_map<std::string, const JsonToken*> last_keys;
  std::vector<const std::pair<const std::string, const JsonToken*>*> in_order;
  for (const JsonToken* key = value + 1; key != after(value); key = after(key + 1)) {
    const std::string_view text = text_of(key);
    const auto [entry, is_new] = last_keys.insert_or_assign(
        dialect_.is_openx && dialect_.ignores_case ? to_lower(text) : std::string(text), key);
    if (is_new) {
      in_order.push_back(&*entry);
    }
  }
  VectorBuilder& entries = builder.child();
  for (const auto* entry : in_order) {
    const auto& [text, key] = *entry;
    if (!builder.type().key().is_primitive() || !fields_.add_primitive(text, entries.child(0))) {
      return refuse(key, builder.type().key());
    }
    if (!add(key + 1, entries.child(1))) {
      return refuse_within(fmt::format("['{}']", text));
    }
    entries.end_record();
  }
  builder.end_list();
  return true;
}

bool JsonDecoder::add_struct(const JsonToken* value, VectorBuilder& builder) {
  if (dialect_.is_openx ? !is_container(value) : value->kind != JsonKind::object) {
    return refuse(value, builder.type());
  }
  const std::span<const Field> fields = builder.type().fields();
  const size_t first = values_.size();
  values_.resize(first + fields.size());
  members_.try_emplace(fields.data(), fields, dialect_)
      .first->second.find(value, document_, values_.data() + first);
  for (size_t field = 0; field < fields.size(); ++field) {
    if (!add(values_[first + field], builder.child(field))) {
      return refuse_within("." + fields[field].name);
    }
  }
  values_.resize(first);
  builder.end_record();
  return true;
}

/// JSON has no tag: the value goes to the first alternative that it fits.
bool JsonDecoder::add_union(const JsonToken* value, VectorBuilder& builder) {
  const std::span<const Field> fields = builder.type().fields();
  const bool had_doubt = take_doubt();
  for (size_t chosen = 1; chosen < fields.size(); ++chosen) {
    VectorBuilder trial(fields[chosen].type);
    const bool fits = add(value, trial);
    if (take_doubt() || !fits) {
      continue;
    }
    builder.child(0).add_int64(static_cast<int64_t>(chosen) - 1);
    for (size_t field = 1; field < fields.size(); ++field) {
      if (field == chosen) {
        builder.child(field).append(trial.finish());
      } else {
        builder.child(field).add_null();
      }
    }
    builder.end_record();
    has_doubt_ = had_doubt;
    return true;
  }
  return refuse(value, builder.type());
}

bool JsonDecoder::refuse(const JsonToken* value, const Type& type) {
  mismatch_ = {.value = std::string(text_of(value)), .type = type};
  return false;
}

bool JsonDecoder::refuse_within(const std::string& step) {
  mismatch_.path.insert(0, step);
  return false;
}

}  // namespace hq
