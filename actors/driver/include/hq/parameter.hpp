#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "hq/type.hpp"

namespace hq {

/// The value of one `?` in a statement. It never becomes text of the statement, so nothing in it needs
/// escaping and no `${...}` in it is replaced. Immutable and cheap to copy.
class Parameter {
 public:
  /// NULL, boolean, int, bigint, double and string.
  Parameter(std::nullptr_t = nullptr);
  Parameter(bool value);
  Parameter(int32_t value);
  Parameter(int64_t value);
  Parameter(double value);
  Parameter(std::string value);
  Parameter(std::string_view value);
  Parameter(const char* value);

  /// A value of any primitive type, from the text that Hive prints for it: `of(TypeKind::date,
  /// "2024-02-29")`, `of(Type::decimal(10, 2), "1.50")`. For binary the text is the bytes. Throws if it is no
  /// such value.
  static Parameter of(const Type& type, std::string_view text);

 private:
  friend struct Internals;
  struct Data;
  std::shared_ptr<const Data> data_;
};

}  // namespace hq
