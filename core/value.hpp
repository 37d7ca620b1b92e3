#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "core/type.hpp"

namespace hq {

/// One boxed value, for constants and for code that need not be fast. It does not know its type.
///
/// It holds what the type's `Storage` names, except that a decimal is always an `Int128`. Lists and records
/// are both `Values`; so a map is a list of two-element `Values`.
class Value {
 public:
  using Values = std::vector<Value>;

  /// NULL.
  Value() = default;
  explicit Value(bool value) : held_(value) {}
  explicit Value(int64_t value) : held_(value) {}
  explicit Value(Int128 value) : held_(value) {}
  explicit Value(double value) : held_(value) {}
  explicit Value(std::string value) : held_(std::move(value)) {}
  explicit Value(const char* value) : held_(std::string(value)) {}
  explicit Value(Values values) : held_(std::move(values)) {}

  bool is_null() const { return held_.index() == 0; }
  bool as_bool() const { return std::get<bool>(held_); }
  int64_t as_int64() const { return std::get<int64_t>(held_); }
  Int128 as_int128() const { return std::get<Int128>(held_); }
  double as_double() const { return std::get<double>(held_); }
  const std::string& as_string() const { return std::get<std::string>(held_); }
  const Values& as_values() const { return std::get<Values>(held_); }

  /// Hive's order of two values of one type: NULL first, NaN last, lists element by element.
  friend int compare(const Value& a, const Value& b);
  friend bool operator==(const Value& a, const Value& b) { return compare(a, b) == 0; }
  friend bool operator<(const Value& a, const Value& b) { return compare(a, b) < 0; }

 private:
  std::variant<std::monostate, bool, int64_t, Int128, double, std::string, Values> held_;
};

}  // namespace hq
