#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "hq/type.hpp"
#include "tools/net/hs2_types.h"

namespace hq::server {

/// What HiveServer2 and JDBC say of a kind of type.
struct SqlType {
  TypeKind kind;
  std::string_view name;
  int32_t wire_id;
  /// Of java.sql.Types.
  int32_t jdbc_id;
  /// The most digits or characters.
  std::optional<int64_t> size = {};
  /// The digits after the point.
  std::optional<int64_t> scale = {};
};

std::span<const SqlType> sql_types();
/// With the type's own precision, scale or length.
SqlType sql_type_of(const Type& type);

wire::Schema schema_of(std::span<const Field> fields);

}  // namespace hq::server
