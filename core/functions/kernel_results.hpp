#pragma once

#include <span>
#include <vector>

#include "core/vector.hpp"

// Steps that most kernels take in making their result.
namespace hq {

Vector null_vector(const Type& type, size_t rows);

Vector flat_or_constant(const Vector& vector);

/// Makes the flat `result` NULL wherever `argument` is.
void inherit_nulls(Vector& result, const Vector& argument);

/// Brings a flat vector that was computed in its storage's full range into its type: integers wrap, floats
/// round, char and varchar are cut. A decimal comes in `Storage::int128`, is NULL if it has too many digits,
/// and leaves narrow if it can. The values are changed in place.
Vector fit_to_type(Vector computed);

/// Some rows of a result, and their values in the same order.
struct ResultPiece {
  Selection rows;
  Vector values;
};

/// The vector whose every row is in exactly one of the pieces.
Vector assemble(const Type& type, size_t rows, std::span<const ResultPiece> pieces);

/// Row i of each column in turn, then row i + 1 of each. The columns have this type.
Vector interleave(const Type& type, size_t rows, std::span<const Vector> columns);

}  // namespace hq
