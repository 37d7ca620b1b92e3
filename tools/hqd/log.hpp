#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace hq::server {

using LogField = std::pair<std::string_view, std::string>;

/// Writes `TIME EVENT name=value...` to standard error, as one line whatever the values hold. Thread-safe.
void log_event(std::string_view event, std::initializer_list<LogField> fields = {});

}  // namespace hq::server
