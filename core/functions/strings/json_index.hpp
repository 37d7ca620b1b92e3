#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/vector.hpp"

// Reads JSON as leniently as Hive does: strings may hold raw control characters, a backslash may precede any
// character, and whatever follows the document is ignored. simdjson refuses all three, and would also be one
// more shared library to load at start-up.
namespace hq {

enum class JsonKind : uint8_t { null, boolean, integer, fraction, string, escaped_string, array, object };

/// One value or key. An array's elements, or an object's keys and values, follow it directly.
struct JsonToken {
  /// In the document; for a string, without the quotes.
  uint32_t offset;
  uint32_t length;
  /// How many tokens the value takes, itself included.
  uint32_t span;
  JsonKind kind;
};

struct JsonScan {
  bool is_valid = false;
  /// Where the document ends, or stops being valid.
  size_t end = 0;
  /// The last key that was met in the outermost object, as written.
  std::optional<std::string_view> last_key;
  /// Whether it is invalid by being nested beyond the limit.
  bool is_too_deep = false;
};

/// Adds the tokens of the object or array that `text` starts with. Those of an invalid one are of no use.
JsonScan tokenize_json(std::string_view text, std::vector<JsonToken>& tokens);

/// A value in a `JsonIndex`, which must outlive it.
class JsonNode {
 public:
  JsonNode(const JsonToken* token, const char* document) : token_(token), document_(document) {}

  JsonKind kind() const { return token_->kind; }
  /// Nothing unless this is an object with that key. Of repeated keys, the last counts.
  std::optional<JsonNode> member(std::string_view key) const {
    const JsonToken* found = find_member(key);
    return found != nullptr ? std::optional(child(found)) : std::nullopt;
  }
  /// Adds nothing unless this is an array.
  void append_elements(std::vector<JsonNode>& elements) const;

  /// As Hive returns it: a string bare, anything else as compact JSON. It points into the document if that
  /// has the text as it is, else into `scratch`.
  std::string_view text(std::string& scratch) const;
  void append_json(std::string& out) const;

 private:
  std::string_view source() const { return {document_ + token_->offset, token_->length}; }
  JsonNode child(const JsonToken* token) const { return {token, document_}; }
  const JsonToken* find_member(std::string_view key) const;
  void append_members(std::string& out) const;

  const JsonToken* token_;
  const char* document_;
};

void append_json_array(std::string& out, std::span<const JsonNode> elements);

/// The structure of each document in a vector of strings. Immutable.
class JsonIndex {
 public:
  explicit JsonIndex(Vector documents);

  /// Whether it was made from this very vector.
  bool covers(const Vector& documents) const;
  /// Nothing unless the row holds a valid object or array.
  std::optional<JsonNode> root(size_t row) const;

 private:
  Vector documents_;
  std::vector<JsonToken> tokens_;
  /// Row i has the tokens from `starts_[i]` to `starts_[i + 1]`.
  std::vector<size_t> starts_;
};

}  // namespace hq
