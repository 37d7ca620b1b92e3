#pragma once

#include <memory>
#include <orc/Type.hh>

#include "core/type.hpp"

namespace hq {

/// The first ORC files had decimals without precision. They are read at this scale, as Hive 3 would declare
/// it.
inline constexpr int unbounded_decimal_scale = 18;

Type type_from_orc(const orc::Type& type);
std::unique_ptr<orc::Type> type_to_orc(const Type& type);

}  // namespace hq
