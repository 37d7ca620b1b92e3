#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace hq {

enum class TypeKind : uint8_t {
  null,  // Hive's `void`: the type of a bare NULL
  boolean,
  tinyint,
  smallint,
  integer,
  bigint,
  float32,
  float64,
  decimal,
  string,
  varchar,
  character,
  binary,
  date,
  timestamp,
  timestamp_local,  // timestamp with local time zone
  interval_year_month,
  interval_day_time,
  array,
  map,
  structure,
  union_type,
};

/// Internal.
enum class Storage : uint8_t;
struct Field;

/// A Hive type. Cheap to copy.
class Type {
 public:
  static constexpr int max_precision = 38;
  static constexpr int max_int64_precision = 18;
  static constexpr int max_char_length = 255;
  static constexpr int max_varchar_length = 65535;

  Type() = default;
  /// A type without parameters. Implicit, so that `TypeKind::bigint` can stand for its type.
  Type(TypeKind kind) : kind_(kind) {}

  /// These three throw a semantic error for parameters out of Hive's range.
  static Type decimal(int precision, int scale);
  static Type varchar(int length);
  static Type character(int length);

  /// These four throw a semantic error for a type that is too deep or too large to recurse over.
  static Type array(Type element);
  static Type map(Type key, Type value);
  static Type structure(std::vector<Field> fields);
  static Type union_of(const std::vector<Type>& alternatives);

  TypeKind kind() const { return kind_; }
  bool is(TypeKind kind) const { return kind_ == kind; }
  Storage storage() const;

  int precision() const { return precision_; }
  int scale() const { return scale_; }
  /// Of a char or varchar, in characters.
  int length() const { return length_; }

  /// A struct's fields; a union's tag, then its alternatives; an array's element; a map's entry, which is a
  /// struct of key and value. None for a primitive type.
  std::span<const Field> fields() const;
  /// An array's element, or a map's entry.
  const Type& element() const;
  const Type& key() const;
  const Type& value() const;

  bool is_integral() const { return kind_ >= TypeKind::tinyint && kind_ <= TypeKind::bigint; }
  bool is_floating() const { return kind_ == TypeKind::float32 || kind_ == TypeKind::float64; }
  bool is_numeric() const { return kind_ >= TypeKind::tinyint && kind_ <= TypeKind::decimal; }
  /// String, varchar or char.
  bool is_text() const { return kind_ >= TypeKind::string && kind_ <= TypeKind::character; }
  bool is_primitive() const { return kind_ < TypeKind::array; }

  /// As Hive writes it: `decimal(10,2)`, `map<string,array<int>>`.
  std::string name() const;

  friend bool operator==(const Type& a, const Type& b);

 private:
  struct Children;

  Type(TypeKind kind, std::vector<Field> fields);

  TypeKind kind_ = TypeKind::null;
  uint8_t precision_ = 0;
  uint8_t scale_ = 0;
  uint16_t length_ = 0;
  uint16_t depth_ = 0;
  std::shared_ptr<const Children> children_;
};

/// A named part of a struct, or a column of a result.
struct Field {
  std::string name;
  Type type;

  friend bool operator==(const Field&, const Field&) = default;
};

}  // namespace hq
