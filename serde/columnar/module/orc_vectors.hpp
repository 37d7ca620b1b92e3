#pragma once

#include <orc/Vector.hh>
#include <span>

#include "core/vector.hpp"

// Copies values between hq's vectors and liborc's.
namespace hq {

/// The first `rows` of a batch, which is of that type. The result holds on to nothing of it.
Vector vector_from_orc(const orc::ColumnVectorBatch& batch, const Type& type, size_t rows);

/// Fills `batch` with some rows of a flat vector, into which its strings then point.
void vector_to_orc(const Vector& vector, std::span<const uint32_t> rows, orc::ColumnVectorBatch& batch);

}  // namespace hq
