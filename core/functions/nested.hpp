#pragma once

#include <vector>

#include "core/type.hpp"
#include "core/vector.hpp"

// Arrays, maps, structs and unions, put together again from changed parts.
namespace hq {

/// A type of the kind of `type`, with `fields` in place of its `fields()`. A primitive type stays as it is.
Type with_fields(const Type& type, std::vector<Field> fields);

/// The rows of the flat vector `source`, as a vector of `type` that has other children.
Vector with_children(const Vector& source, const Type& type, std::vector<Vector> children);

}  // namespace hq
