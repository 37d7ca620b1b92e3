#pragma once

#include "hq/error.hpp"

// Hive's numbers for the errors that the protocol has exceptions for.
namespace hq::hms {

inline constexpr ErrorCode missing_database{10072};
inline constexpr ErrorCode missing_table{10001};
inline constexpr ErrorCode missing_partition{10006};
inline constexpr ErrorCode missing_function{10011};
inline constexpr ErrorCode existing_database{10242};
inline constexpr ErrorCode existing_table{10073};
inline constexpr ErrorCode existing_partition{10118};

}  // namespace hq::hms
