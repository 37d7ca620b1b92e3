#pragma once

#include <utility>

#include "core/functions/kernel_results.hpp"
#include "core/vector.hpp"

// Loops without a branch, for operations so cheap that skipping NULL rows would cost more than computing
// them. So `operation` must be harmless for any value.
namespace hq {

/// `result` is flat and unfilled; it is returned filled, and NULL where the argument is.
template <class In, class Out, class Operation>
Vector map_values(Vector result, const Vector& argument, Operation operation) {
  const Vector flat = argument.flatten();
  const In* __restrict in = flat.values<In>();
  Out* __restrict out = result.mutable_values<Out>();
  const size_t rows = result.size();
  for (size_t row = 0; row < rows; ++row) {
    out[row] = operation(in[row]);
  }
  inherit_nulls(result, flat);
  return result;
}

template <class In, class Out, class Operation>
Vector map_pairs(Vector result, const Vector& a, const Vector& b, Operation operation) {
  const Vector left = b.is_constant() ? a.flatten() : flat_or_constant(a);
  const Vector right = flat_or_constant(b);
  const In* __restrict x = left.values<In>();
  const In* __restrict y = right.values<In>();
  Out* __restrict out = result.mutable_values<Out>();
  const size_t rows = result.size();
  if (right.is_constant()) {
    const In constant = y[0];
    for (size_t row = 0; row < rows; ++row) {
      out[row] = operation(x[row], constant);
    }
  } else if (left.is_constant()) {
    const In constant = x[0];
    for (size_t row = 0; row < rows; ++row) {
      out[row] = operation(constant, y[row]);
    }
  } else {
    for (size_t row = 0; row < rows; ++row) {
      out[row] = operation(x[row], y[row]);
    }
  }
  inherit_nulls(result, left);
  inherit_nulls(result, right);
  return result;
}

}  // namespace hq
