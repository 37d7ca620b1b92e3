#pragma once

#include <functional>

#include "core/statement_context.hpp"
#include "core/vector.hpp"

namespace hq {

using ColumnConversion = std::function<Vector(const Vector&)>;

/// From the type that a partition stores a column in to the one that its table has by now. It is a cast,
/// except that struct fields go by position and may differ in number. Throws if there is no way.
ColumnConversion make_column_conversion(const Type& from, const Type& to, const StatementContext& context);

}  // namespace hq
