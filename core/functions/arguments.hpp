#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "core/functions/function.hpp"

// Checks that a function's `bind` makes of its arguments. Each throws a semantic error that names the
// function.
namespace hq {

inline constexpr size_t any_number = SIZE_MAX;

void require_argument_count(const CallSite& site, size_t count);
void require_argument_count(const CallSite& site, size_t least, size_t most);

/// "Argument 2 of f must be `expected`, but it is int". `index` counts from 0.
Error argument_type_error(const CallSite& site, size_t index, std::string_view expected);

/// Whether a function takes `from` where it wants `to`: a wider number; text as a double, decimal, date,
/// timestamp or binary; a date as a timestamp and back; any primitive but binary as text; NULL as anything.
bool can_pass_as(const Type& from, const Type& to);
void require_passable(const CallSite& site, size_t index, const Type& parameter);

/// These return the argument's type.
const Type& require_primitive(const CallSite& site, size_t index);
const Type& require_kind(const CallSite& site, size_t index, TypeKind kind);
/// The value, perhaps NULL, of an argument that must be a constant.
const Value& require_constant(const CallSite& site, size_t index);

/// The parameters of a function that casts nothing.
std::vector<Type> argument_types(const CallSite& site);

}  // namespace hq
