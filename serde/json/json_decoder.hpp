#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/functions/strings/json_index.hpp"
#include "serde/json/json_dialect.hpp"
#include "serde/text/field_decoder.hpp"

namespace hq {

/// Finds the members of objects that stand for the fields of one struct, or for the columns.
class JsonMembers {
 public:
  JsonMembers(std::span<const Field> fields, const JsonDialect& dialect);

  /// Sets `values[i]` to the value of field `i`, where `record`, an object or an array, has one.
  void find(const JsonToken* record, const char* document, const JsonToken** values);

 private:
  size_t field_of(std::string key) const;

  const JsonDialect& dialect_;
  size_t field_count_;
  std::unordered_map<std::string, size_t> fields_;
  /// The keys of the object before, as written, and their fields. The next object has the same, as a rule.
  std::vector<std::pair<std::string, size_t>> last_keys_;
};

/// A value that does not fit its type.
struct JsonMismatch {
  /// Below the column: `.address.lines[2]`.
  std::string path;
  std::string value;
  Type type;
};

/// Turns JSON values into values of any type. One task owns it, and the arguments of the constructor outlive
/// it.
class JsonDecoder {
 public:
  JsonDecoder(const TextFormat& format, const JsonDialect& dialect, const StatementContext& context);

  /// `value` is null for one that is missing. After false, `mismatch` tells why, and `builder` is of no more
  /// use.
  bool add(const JsonToken* value, const char* document, VectorBuilder& builder);
  const JsonMismatch& mismatch() const { return mismatch_; }
  /// Whether a value since the last call was read as Hive reads it although it does not fit: a decimal as
  /// NULL, a boolean as false. `mismatch` describes it, without a path.
  bool take_doubt() { return std::exchange(has_doubt_, false); }

 private:
  bool add(const JsonToken* value, VectorBuilder& builder);
  bool add_primitive(const JsonToken* value, VectorBuilder& builder);
  bool add_number(std::string_view text, VectorBuilder& builder) const;
  bool add_array(const JsonToken* value, VectorBuilder& builder);
  bool add_map(const JsonToken* value, VectorBuilder& builder);
  bool add_struct(const JsonToken* value, VectorBuilder& builder);
  bool add_union(const JsonToken* value, VectorBuilder& builder);
  std::string_view text_of(const JsonToken* value);
  bool refuse(const JsonToken* value, const Type& type);
  bool refuse_within(const std::string& step);

  const JsonDialect& dialect_;
  FieldDecoder fields_;
  /// By the address of a struct type's fields.
  std::unordered_map<const Field*, JsonMembers> members_;
  /// The fields' values of the structs that are being added, the innermost last.
  std::vector<const JsonToken*> values_;
  const char* document_ = nullptr;
  std::string scratch_;
  JsonMismatch mismatch_;
  bool has_doubt_ = false;
};

}  // namespace hq
