#pragma once

#include <functional>
#include <optional>
#include <span>

#include "core/statement_context.hpp"
#include "core/time_zone.hpp"
#include "core/vector.hpp"

namespace hq {

using ColumnConversion = std::function<Vector(const Vector&)>;

/// The defaults are for a partition, whose columns are an earlier form of its table's. The others are for a
/// file that has a schema of its own.
struct ConversionRules {
  /// Whether struct fields are matched by name, not by position.
  bool by_name = false;
  /// Whether a number that does not fit an integer type is NULL, where a cast would wrap it round.
  bool null_out_of_range = false;
  /// Whether values convert as in Hive's ORC reader, which takes a boolean for an integer and has ways of its
  /// own with text.
  bool as_orc_does = false;
  /// With it, an instant stands for the timestamp that the clocks of this zone showed.
  std::optional<TimeZone> zone;
};

/// The place among `stored` of `wanted[index]`. Names match in any letter case.
std::optional<size_t> find_field(std::span<const Field> stored, std::span<const Field> wanted, size_t index,
                                 bool by_name);

/// From the type that a column is stored in to the one that its table has. It is a cast, except that structs
/// may differ in their fields. Throws if there is no way.
ColumnConversion make_column_conversion(const Type& from, const Type& to, const StatementContext& context,
                                        const ConversionRules& rules = {});

}  // namespace hq
