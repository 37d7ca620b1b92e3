#pragma once

#include <string>

#include "core/settings.hpp"

namespace hq {

/// The properties of a file such as hive-site.xml or core-site.xml, as written; none if it is missing.
Settings::Map read_site_properties(const std::string& path);

}  // namespace hq
