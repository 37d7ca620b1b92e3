#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/type.hpp"

namespace hq::avro {

enum class Kind : uint8_t {
  null,
  boolean,
  int32,
  int64,
  float32,
  float64,
  bytes,
  string,
  record,
  enumeration,
  array,
  map,
  fixed,
  union_type,
};

/// By `Kind`, as a schema spells it.
inline constexpr std::array<std::string_view, 14> kind_names = {
    "null",   "boolean", "int",  "long",  "float", "double", "bytes",
    "string", "record",  "enum", "array", "map",   "fixed",  "union"};

struct Schema;
using SchemaPtr = std::shared_ptr<const Schema>;

struct SchemaField {
  std::string name;
  SchemaPtr schema;
  std::string doc;
  std::vector<std::string> aliases;
  /// In the binary encoding.
  std::optional<std::string> default_value;
};

struct Schema {
  Kind kind = Kind::null;
  /// Of a record, an enum or a fixed, without its namespace.
  std::string name;
  std::vector<SchemaField> fields;
  /// A union's branches, or the one schema of an array's items or a map's values.
  std::vector<SchemaPtr> children;
  std::vector<std::string> symbols;
  /// The bytes of a fixed, a boolean, a float or a double.
  size_t size = 0;
  /// The type in which its values are read.
  Type type;
  /// What the logical type says, even where `type` ignores it: the scale of a decimal, and the nanoseconds in
  /// a timestamp's unit.
  std::optional<int> scale;
  int64_t time_unit = 0;
  /// False for a timestamp without a zone.
  bool is_instant = true;

  std::string_view kind_name() const { return kind_names[static_cast<size_t>(kind)]; }
  /// A union's null branch.
  std::optional<size_t> null_branch() const;
  /// A union's other branches, in the order of a uniontype's tags.
  std::vector<size_t> alternatives() const;
};

enum class LogicalTypes : uint8_t {
  /// Hive 3.1 takes a decimal in a fixed for a binary, and all timestamps but `timestamp-millis` for bigints.
  as_in_hive,
  all,
};

/// The schema of a record. Throws an execution error that gives only the cause.
SchemaPtr parse_schema(std::string_view json, LogicalTypes logical_types = LogicalTypes::as_in_hive);

/// Valid JSON without comments or spaces, for a file's header.
std::string compact_schema(std::string_view json);

/// The schema that Hive gives a table with these columns, in which everything may be null. Throws a semantic
/// error for what Avro cannot hold.
std::string schema_of_columns(std::string_view space, std::string_view name, std::span<const Field> columns);

}  // namespace hq::avro
