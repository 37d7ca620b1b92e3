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
const char* find_string_stop(const char* at, const char* end) {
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

/// Each step returns false for invalid JSON.
class Tokenizer {
 public:
  Tokenizer(std::string_view text, std::vector<JsonToken>& tokens)
      : start_(text.data()), at_(start_), end_(start_ + text.size()), tokens_(tokens) {}

  JsonScan document() {
    const bool is_valid = (peek() == '{' || peek() == '[') && value(0);
    return {is_valid, static_cast<size_t>(at_ - start_), last_key_, is_too_deep_};
  }

 private:
  /// The next byte that is not white space, or 0 at the end.
  char peek() {
    for (; at_ != end_; ++at_) {
      if (*at_ > ' ' || (*at_ != ' ' && *at_ != '\n' && *at_ != '\r' && *at_ != '\t')) {
        return *at_;
      }
    }
    return 0;
  }

  bool take(char c) {
    const bool found = at_ != end_ && *at_ == c;
    at_ += found ? 1 : 0;
    return found;
  }

  bool take_after_space(char c) { return peek() == c && take(c); }

  void add(JsonKind kind, const char* from) {
    tokens_.push_back({static_cast<uint32_t>(from - start_), static_cast<uint32_t>(at_ - from), 1, kind});
  }

  bool value(size_t depth) {
    switch (peek()) {
      case '"':
        return string();
      case '{':
        return container(JsonKind::object, '}', depth);
      case '[':
        return container(JsonKind::array, ']', depth);
      case 't':
        return word("true", JsonKind::boolean);
      case 'f':
        return word("false", JsonKind::boolean);
      case 'n':
        return word("null", JsonKind::null);
      default:
        return number();
    }
  }

  bool container(JsonKind kind, char close, size_t depth) {
    if (depth == max_nesting) {
      is_too_deep_ = true;
      return false;
    }
    const size_t index = tokens_.size();
    add(kind, at_);
    ++at_;
    if (take_after_space(close)) {
      return true;
    }
    do {
      if (kind == JsonKind::object && !key(depth)) {
        return false;
      }
      if (!value(depth + 1)) {
        return false;
      }
    } while (take_after_space(','));
    tokens_[index].span = static_cast<uint32_t>(tokens_.size() - index);
    return take(close);
  }

  bool key(size_t depth) {
    if (peek() != '"' || !string()) {
      return false;
    }
    if (depth == 0) {
      last_key_.emplace(start_ + tokens_.back().offset, tokens_.back().length);
    }
    return take_after_space(':');
  }

  bool string() {
    const char* from = ++at_;
    JsonKind kind = JsonKind::string;
    for (at_ = find_string_stop(at_, end_); take('\\'); at_ = find_string_stop(at_, end_)) {
      kind = JsonKind::escaped_string;
      if (!escape()) {
        return false;
      }
    }
    add(kind, from);
    return take('"');
  }

  bool escape() {
    if (take('u')) {
      return end_ - at_ >= 4 &&
             std::all_of(at_, at_ + 4, [](unsigned char c) { return std::isxdigit(c) != 0; });
    }
    return at_ != end_ && take(*at_);
  }

  bool word(std::string_view spelling, JsonKind kind) {
    const char* from = at_;
    if (!std::string_view(at_, end_).starts_with(spelling)) {
      return false;
    }
    at_ += spelling.size();
    add(kind, from);
    return true;
  }

  bool digits() {
    const char* from = at_;
    while (at_ != end_ && is_digit(*at_)) {
      ++at_;
    }
    return at_ != from;
  }

  bool number() {
    const char* from = at_;
    take('-');
    if (!take('0') && !digits()) {
      return false;
    }
    const char* integer_end = at_;
    if (take('.') && !digits()) {
      return false;
    }
    if (take('e') || take('E')) {
      if (!take('+')) {
        take('-');
      }
      if (!digits()) {
        return false;
      }
    }
    add(at_ == integer_end ? JsonKind::integer : JsonKind::fraction, from);
    return true;
  }

  const char* start_;
  const char* at_;
  const char* end_;
  std::vector<JsonToken>& tokens_;
  std::optional<std::string_view> last_key_;
  bool is_too_deep_ = false;
};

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

std::optional<JsonNode> JsonNode::member(std::string_view key) const {
  std::optional<JsonNode> found;
  if (kind() != JsonKind::object) {
    return found;
  }
  std::string scratch;
  for (const JsonToken* name = token_ + 1; name != token_ + token_->span; name += 1 + name[1].span) {
    if ((name->kind == JsonKind::string ? child(name).source() : child(name).text(scratch)) == key) {
      found = child(name + 1);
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
  std::string scratch;
  if (kind() == JsonKind::object) {
    append_members(out);
  } else if (kind() == JsonKind::array) {
    std::vector<JsonNode> elements;
    append_elements(elements);
    append_json_array(out, elements);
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
