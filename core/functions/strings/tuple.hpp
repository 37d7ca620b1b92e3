#pragma once

#include <functional>
#include <span>

#include "core/functions/function.hpp"
#include "core/vector_builder.hpp"

namespace hq {

/// Adds `rows` rows to each column: column i is the part of argument 0 that argument i + 1 names.
using TupleKernel =
    std::function<void(std::span<const Vector> arguments, size_t rows, std::span<VectorBuilder> columns)>;

/// A table function such as `json_tuple`, which takes strings and gives one row of strings for each row.
BoundTableFunction bind_tuple(const CallSite& site, TupleKernel kernel);

}  // namespace hq
