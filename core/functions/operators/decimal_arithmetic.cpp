#include <algorithm>

#include "core/decimal.hpp"
#include "core/functions/adapter.hpp"
#include "core/functions/operators/arithmetic.hpp"
#include "core/functions/operators/vector_loops.hpp"

namespace hq {
namespace {

/// An integer constant counts with the digits that it has, not with those of its type.
Type operand_type(const Expr& operand) {
  if (operand.is_constant() && operand.type.is_integral() && !operand.value.is_null()) {
    return Type::decimal(digit_count(operand.value.as_int64()), 0);
  }
  return decimal_type_of(operand.type);
}

Type result_type(Arithmetic operation, const Type& a, const Type& b) {
  const int a_integer = a.precision() - a.scale();
  const int b_integer = b.precision() - b.scale();
  const int larger_scale = std::max(a.scale(), b.scale());
  switch (operation) {
    case Arithmetic::multiply:
      return adjusted_decimal(a.precision() + b.precision() + 1, a.scale() + b.scale());
    case Arithmetic::divide: {
      const int scale = std::max(6, a.scale() + b.precision() + 1);
      return adjusted_decimal(a_integer + b.scale() + scale, scale);
    }
    case Arithmetic::remainder:
      return adjusted_decimal(std::min(a_integer, b_integer) + larger_scale, larger_scale);
    default:
      return adjusted_decimal(std::max(a_integer, b_integer) + 1 + larger_scale, larger_scale);
  }
}

Kernel wide_kernel(Arithmetic operation, int a_scale, int b_scale, const Type& result) {
  auto* compute = &add_decimals;
  if (operation == Arithmetic::multiply) {
    compute = &multiply_decimals;
  } else if (operation == Arithmetic::divide) {
    compute = &divide_decimals;
  } else if (operation == Arithmetic::remainder) {
    compute = &decimal_remainder;
  }
  const bool negate = operation == Arithmetic::subtract;
  return row_kernel(result, [=, scale = result.scale()](Int128 a, Int128 b) {
    return compute({a, a_scale}, {negate ? -b : b, b_scale}, scale);
  });
}

/// Tries a batch in 64 bits, and gives it to `wide` if a value overflows. `operation` tells of overflow as
/// the compiler's built-ins do. It rounds nothing, so its type has room for every result.
template <class Operation>
Kernel narrow_first(const Type& result, Kernel wide, Operation operation) {
  return [=, wide = std::move(wide)](std::span<const Vector> arguments, size_t rows) {
    if (arguments[0].storage() == Storage::int64 && arguments[1].storage() == Storage::int64) {
      bool overflow = false;
      Vector narrow =
          map_pairs<int64_t, int64_t>(Vector::allocate(result, Storage::int64, rows), arguments[0],
                                      arguments[1], [&overflow, operation](int64_t a, int64_t b) {
                                        int64_t value = 0;
                                        if (operation(a, b, &value)) [[unlikely]] {
                                          overflow = true;
                                        }
                                        return value;
                                      });
      if (!overflow) {
        return narrow;
      }
    }
    return wide(arguments, rows);
  };
}

Kernel decimal_kernel(Arithmetic operation, int a_scale, int b_scale, const Type& result) {
  Kernel wide = wide_kernel(operation, a_scale, b_scale, result);
  if (operation == Arithmetic::multiply && result.scale() == a_scale + b_scale) {
    return narrow_first(result, std::move(wide), [](int64_t a, int64_t b, int64_t* product) {
      return __builtin_mul_overflow(a, b, product);
    });
  }
  const bool is_sum = operation == Arithmetic::add || operation == Arithmetic::subtract;
  if (!is_sum || result.scale() != std::max(a_scale, b_scale) || result.scale() > Type::max_int64_precision) {
    return wide;
  }
  const auto a_factor = static_cast<int64_t>(power_of_ten(result.scale() - a_scale));
  const auto b_factor =
      static_cast<int64_t>(power_of_ten(result.scale() - b_scale)) * (operation == Arithmetic::add ? 1 : -1);
  return narrow_first(result, std::move(wide), [=](int64_t a, int64_t b, int64_t* sum) {
    return __builtin_mul_overflow(a, a_factor, &a) || __builtin_mul_overflow(b, b_factor, &b) ||
           __builtin_add_overflow(a, b, sum);
  });
}

}  // namespace

BoundScalar bind_decimal_arithmetic(Arithmetic operation, const CallSite& site) {
  const Type a = operand_type(*site.arguments[0]);
  const Type b = operand_type(*site.arguments[1]);
  const Type result = result_type(operation, a, b);
  return {{a, b}, result, decimal_kernel(operation, a.scale(), b.scale(), result)};
}

}  // namespace hq
