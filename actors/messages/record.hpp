#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// The encoding of all that hq stores about a warehouse. A record is a sequence of fields, each written
// `tag length:bytes` and a line feed. A list repeats its tag, a field's bytes may be a record, and a reader
// passes over tags that it does not know.
namespace hq {

class RecordBuilder {
 public:
  RecordBuilder& add(std::string_view tag, std::string_view bytes);
  RecordBuilder& add(std::string_view tag, const RecordBuilder& nested) { return add(tag, nested.bytes()); }
  RecordBuilder& add_each(std::string_view tag, std::span<const std::string> texts);
  /// These two write nothing for the value that a missing field is read as.
  RecordBuilder& add_text(std::string_view tag, std::string_view text);
  RecordBuilder& add_number(std::string_view tag, int64_t number);

  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

/// It points into the bytes that it was made of. Damage is an execution error.
class Record {
 public:
  explicit Record(std::string_view bytes);

  /// Empty if the field is missing.
  std::string text(std::string_view tag) const { return std::string(bytes(tag)); }
  /// 0 if the field is missing.
  int64_t number(std::string_view tag) const;
  Record nested(std::string_view tag) const { return Record(bytes(tag)); }

  std::vector<std::string> texts(std::string_view tag) const;
  std::vector<Record> records(std::string_view tag) const;

 private:
  std::string_view bytes(std::string_view tag) const;

  std::vector<std::pair<std::string_view, std::string_view>> fields_;
};

}  // namespace hq
