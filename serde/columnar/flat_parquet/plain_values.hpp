#pragma once

#include "core/vector.hpp"
#include "serde/columnar/flat_parquet/pages.hpp"

namespace hq {

/// Decodes `count` values in the plain encoding, and takes them off the front of `page`. Strings point into
/// it. Booleans, which are bits, are not for this.
Vector read_plain_values(const FlatColumn& column, PageBytes& page, size_t count);

/// The values in the rows where `nulls` is 0, and NULL in the others.
Vector spread_over_nulls(const Vector& values, std::span<const uint8_t> nulls);

}  // namespace hq
