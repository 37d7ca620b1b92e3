#pragma once

#include <optional>

#include "core/type.hpp"

// Hive's rules for the type in which two values meet. No result means that they cannot.
namespace hq {

/// Whether Hive converts without being asked: to a wider number, text to double or decimal, a number or
/// date to text, NULL to anything.
bool converts_implicitly(const Type& from, const Type& to);

/// For the branches of CASE, the arguments of COALESCE and the elements of an array: int and string give
/// string.
std::optional<Type> common_type(const Type& a, const Type& b);

/// For comparisons, IN and join keys: int and string give double.
std::optional<Type> common_type_for_comparison(const Type& a, const Type& b);

/// Whether `CAST` accepts the pair.
bool can_cast(const Type& from, const Type& to);

}  // namespace hq
