#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace hq::server {

using LogField = std::pair<std::string_view, std::string>;

/// Writes `TIME EVENT name=value...` to standard error, as one line whatever the values hold. Thread-safe.
void log_event(std::string_view event, const std::vector<LogField>& fields = {});

}  // namespace hq::server
