#pragma once

#include <memory>
#include <string_view>

#include "serde/columnar/module_interface.hpp"

namespace hq {

/// What sets Parquet and ORC apart, outside the module.
struct ColumnarKind {
  std::string_view name;
  /// What a file starts with.
  std::string_view magic;
  /// What the names of its properties start with.
  std::string_view property_prefix;
  /// The property that matches columns by their places instead of their names.
  std::string_view by_position_property;
  ColumnarFormat ColumnarModule::* format;
};

inline constexpr ColumnarKind parquet_kind{"Parquet", "PAR1", "parquet.", "parquet.column.index.access",
                                           &ColumnarModule::parquet};
inline constexpr ColumnarKind orc_kind{"ORC", "ORC", "orc.", "orc.force.positional.evolution",
                                       &ColumnarModule::orc};

}  // namespace hq
