#pragma once

#include <string_view>

#include "actors/messages/statement_plan.hpp"
#include "core/error.hpp"
#include "core/settings.hpp"

namespace hq {

/// Whether the setting `check` is on. `hive.mapred.mode`, once set, decides for all checks.
bool is_strict(const Settings& settings, std::string_view check);

/// Says that `what` is refused, how to mend it, and how to allow it.
Error strict_error(std::string_view what, std::string_view check, std::string_view advice,
                   Position position = {}, ErrorCode code = ErrorCode::generic);

/// Refuses, as far as the settings say, a scan of all partitions, a total sort with no limit and a Cartesian
/// product.
void check_strict_mode(const StatementPlan& plan, const Settings& settings);

}  // namespace hq
