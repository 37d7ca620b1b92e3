#include "core/functions/strings/json_index.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cctype>
#include <charconv>
#include <cstring>
#include <map>
#include <utility>

#include "core/ascii.hpp"
#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text_conversion.hpp"
#include "core/utf8.hpp"

namespace hq {
namespace {

/// The first quote or backslash, looking at eight bytes at a time.
inline const char* find_string_stop(const char* at, const char* end) {
  constexpr uint64_t ones = 0x0101010101010101;
  for (uint64_t word = 0; end - at >= 8; at += 8) {
    std::memcpy(&word, at, sizeof word);
    const uint64_t quotes = word ^ (ones * '"');
    const uint64_t backslashes = word ^ (ones * '\\');
    const uint64_t zeros = ((quotes - ones) & ~quotes) | ((backslashes - ones) & ~backslashes);
    if (const uint64_t stops = zeros & (ones << 7); stops != 0) {
      return at + (std::countr_zero(stops) / 8);
    }
  }
  return std::find_if(at, end, [](char c) { return c == '"' || c == '\\'; });
}

/// Each step takes the place where it starts and returns where it ends, or null for invalid JSON. As a
/// member, the place would be stored and loaded again around every token.
class Tokenizer {
 public:
  Tokenizer(std::string_view text, std::vector<JsonToken>& tokens)
      : start_(text.data()), end_(start_ + text.size()), tokens_(tokens) {}

  JsonScan document() {
    const char* at = skip_space(start_);
    at = is(at, '{') || is(at, '[') ? container(at, 0) : fail(at);
    return {at != nullptr, static_cast<size_t>((at != nullptr ? at : failure_) - start_), last_key_,
            is_too_deep_};
  }

 private:
  bool is(const char* at, char c) const { return at != end_ && *at == c; }

  const char* fail(const char* at) {
    failure_ = at;
    return nullptr;
  }

  const char* skip_space(const char* at) const {
    while (at != end_ && *at <= ' ' && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')) {
      ++at;
    }
    return at;
  }

  [[gnu::always_inline]] void add(JsonKind kind, const char* from, const char* to) {
    JsonToken& token = tokens_.emplace_back();
    token.offset = static_cast<uint32_t>(from - start_);
    token.length = static_cast<uint32_t>(to - from);
    token.span = 1;
    token.kind = kind;
  }

  const char* value(const char* at, size_t depth) {
    switch (at == end_ ? 0 : *at) {
      case '"':
        return string(at);
      case '{':
      case '[':
        return container(at, depth);
      case 't':
        return word(at, "true", JsonKind::boolean);
      case 'f':
        return word(at, "false", JsonKind::boolean);
      case 'n':
        return word(at, "null", JsonKind::null);
      default:
        return number(at);
    }
  }

  const char* container(const char* at, size_t depth) {
    if (depth == max_nesting) {
      is_too_deep_ = true;
      return fail(at);
    }
    const bool is_object = *at == '{';
    const char close = is_object ? '}' : ']';
    const size_t index = tokens_.size();
    add(is_object ? JsonKind::object : JsonKind::array, at, at);
    at = skip_space(at + 1);
    for (bool goes_on = !is(at, close); goes_on;) {
      at = is_object ? key(at, depth) : at;
      at = at != nullptr ? value(at, depth + 1) : nullptr;
      if (at == nullptr) {
        return nullptr;
      }
      at = skip_space(at);
      goes_on = is(at, ',');
      at = goes_on ? skip_space(at + 1) : at;
    }
    tokens_[index].span = static_cast<uint32_t>(tokens_.size() - index);
    return is(at, close) ? at + 1 : fail(at);
  }

  /// Ends where the key's value starts.
  const char* key(const char* at, size_t depth) {
    const char* after = is(at, '"') ? string(at) : fail(at);
    if (after == nullptr) {
      return nullptr;
    }
    if (depth == 0) {
      last_key_.emplace(at + 1, after - 1);
    }
    after = skip_space(after);
    return is(after, ':') ? skip_space(after + 1) : fail(after);
  }

  [[gnu::always_inline]] const char* string(const char* quote) {
    const char* at = find_string_stop(quote + 1, end_);
    if (!is(at, '"')) {
      return escaped_string(quote, at);
    }
    add(JsonKind::string, quote + 1, at);
    return at + 1;
  }

  /// `at` is the first backslash, or the end of the text.
  const char* escaped_string(const char* quote, const char* at) {
    const auto is_hex = [](unsigned char c) { return std::isxdigit(c) != 0; };
    for (; is(at, '\\'); at = find_string_stop(at + 2, end_)) {
      if (at + 1 == end_) {
        return fail(end_);
      }
      if (at[1] == 'u' && (end_ - at < 6 || !std::all_of(at + 2, at + 6, is_hex))) {
        return fail(at + 2);
      }
    }
    add(JsonKind::escaped_string, quote + 1, at);
    return is(at, '"') ? at + 1 : fail(at);
  }

  const char* word(const char* at, std::string_view spelling, JsonKind kind) {
    if (!std::string_view(at, end_).starts_with(spelling)) {
      return fail(at);
    }
    add(kind, at, at + spelling.size());
    return at + spelling.size();
  }

  /// At least one.
  const char* digits(const char* from) {
    const char* at = from;
    while (at != end_ && is_digit(*at)) {
      ++at;
    }
    return at != from ? at : fail(at);
  }

  const char* number(const char* from) {
    const char* at = is(from, '-') ? from + 1 : from;
    const char* integer_end = is(at, '0') ? at + 1 : digits(at);
    at = integer_end;
    if (at != nullptr && is(at, '.')) {
      at = digits(at + 1);
    }
    if (at != nullptr && (is(at, 'e') || is(at, 'E'))) {
      at = digits(at + (is(at + 1, '+') || is(at + 1, '-') ? 2 : 1));
    }
    if (at != nullptr) {
      add(at == integer_end ? JsonKind::integer : JsonKind::fraction, from, at);
    }
    return at;
  }

  const char* start_;
  const char* end_;
  std::vector<JsonToken>& tokens_;
  const char* failure_ = nullptr;
  std::optional<std::string_view> last_key_;
  bool is_too_deep_ = false;
};

/// Keys are short and mostly differ at once, so this beats a call of memcmp.
bool is_same_key(std::string_view a, std::string_view b) {
  return a.size() == b.size() && std::mismatch(a.begin(), a.end(), b.begin()).first == a.end();
}

void append_unescaped(std::string& out, std::string_view text) {
  constexpr std::string_view letters = "bfnrt";
  constexpr std::string_view controls = "\b\f\n\r\t";
  for (size_t backslash = text.find('\\'); backslash != std::string_view::npos; backslash = text.find('\\')) {
    out += text.substr(0, backslash);
    text.remove_prefix(backslash);
    std::u16string units;
    for (uint16_t unit = 0; text.starts_with("\\u"); text.remove_prefix(6)) {
      std::from_chars(text.data() + 2, text.data() + 6, unit, 16);
      units += static_cast<char16_t>(unit);
    }
    if (units.empty()) {
      const size_t letter = letters.find(text[1]);
      out += letter == std::string_view::npos ? text[1] : controls[letter];
      text.remove_prefix(2);
    }
    append_utf16(out, units);
  }
  out += text;
}

}  // namespace

JsonScan tokenize_json(std::string_view text, std::vector<JsonToken>& tokens) {
  return Tokenizer(text, tokens).document();
}

const JsonToken* JsonNode::find_member(std::string_view key) const {
  if (kind() != JsonKind::object) {
    return nullptr;
  }
  const JsonToken* found = nullptr;
  for (const JsonToken* name = token_ + 1; name != token_ + token_->span; name += 1 + name[1].span) {
    if (name->kind == JsonKind::string) {
      found = is_same_key(child(name).source(), key) ? name + 1 : found;
    } else if (std::string scratch; child(name).text(scratch) == key) {
      found = name + 1;
    }
  }
  return found;
}

void JsonNode::append_elements(std::vector<JsonNode>& elements) const {
  if (kind() == JsonKind::array) {
    for (const JsonToken* element = token_ + 1; element != token_ + token_->span; element += element->span) {
      elements.push_back(child(element));
    }
  }
}

std::string_view JsonNode::text(std::string& scratch) const {
  scratch.clear();
  switch (kind()) {
    case JsonKind::escaped_string:
      append_unescaped(scratch, source());
      return scratch;
    case JsonKind::fraction:
      append_double(scratch, parse_double(source()).value_or(0));
      return scratch;
    case JsonKind::array:
    case JsonKind::object:
      append_json(scratch);
      return scratch;
    case JsonKind::integer:
      return source() == "-0" ? source().substr(1) : source();
    default:
      return source();
  }
}

void JsonNode::append_json(std::string& out) const {
  const auto is_printable = [](unsigned char c) { return c >= ' '; };
  std::string scratch;
  if (kind() == JsonKind::object) {
    append_members(out);
  } else if (kind() == JsonKind::array) {
    out += '[';
    for (const JsonToken* element = token_ + 1; element != token_ + token_->span; element += element->span) {
      if (element != token_ + 1) {
        out += ',';
      }
      child(element).append_json(out);
    }
    out += ']';
  } else if (kind() == JsonKind::string && std::ranges::all_of(source(), is_printable)) {
    // With its quotes, it stands in the document as it would be printed.
    out.append(document_ + token_->offset - 1, token_->length + 2);
  } else if (kind() == JsonKind::string || kind() == JsonKind::escaped_string) {
    append_json_string(out, text(scratch));
  } else {
    out += text(scratch);
  }
}

// A repeated key keeps its first place and its last value.
void JsonNode::append_members(std::string& out) const {
  std::map<std::string, size_t> places;
  std::vector<const JsonToken*> names;
  std::string scratch;
  for (const JsonToken* name = token_ + 1; name != token_ + token_->span; name += 1 + name[1].span) {
    const size_t place = places.emplace(child(name).text(scratch), names.size()).first->second;
    names.resize(places.size());
    names[place] = name;
  }
  out += '{';
  for (const JsonToken* name : names) {
    out += name == names.front() ? "" : ",";
    child(name).append_json(out);
    out += ':';
    child(name + 1).append_json(out);
  }
  out += '}';
}

void append_json_array(std::string& out, std::span<const JsonNode> elements) {
  out += '[';
  for (const JsonNode& element : elements) {
    out += &element == elements.data() ? "" : ",";
    element.append_json(out);
  }
  out += ']';
}

JsonIndex::JsonIndex(Vector documents) : documents_(std::move(documents)), starts_(1, 0) {
  size_t bytes = 0;
  for (size_t row = 0; row < documents_.size(); ++row) {
    bytes += documents_.at<StringRef>(row).size();
  }
  // A token takes about eight bytes of typical text.
  tokens_.reserve(bytes / 6);
  for (size_t row = 0; row < documents_.size(); ++row) {
    const JsonScan scan =
        documents_.is_null(row) ? JsonScan() : tokenize_json(documents_.at<StringRef>(row).view(), tokens_);
    if (scan.is_too_deep) {
      throw execution_error(fmt::format("A JSON document is nested more than {} levels deep", max_nesting));
    }
    if (!scan.is_valid) {
      tokens_.resize(starts_.back());
    }
    starts_.push_back(tokens_.size());
  }
}

bool JsonIndex::covers(const Vector& documents) const {
  return documents.values<StringRef>() == documents_.values<StringRef>() &&
         documents.nulls() == documents_.nulls() && documents.form() == documents_.form() &&
         documents.size() == documents_.size() && documents.indices().data() == documents_.indices().data();
}

std::optional<JsonNode> JsonIndex::root(size_t row) const {
  if (starts_[row] == starts_[row + 1]) {
    return std::nullopt;
  }
  return JsonNode(&tokens_[starts_[row]], documents_.at<StringRef>(row).data());
}

}  // namespace hq
