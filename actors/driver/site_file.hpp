#pragma once

#include <string>

#include "core/settings.hpp"

namespace hq {

/// The properties of a hive-site.xml; none if there is no such file. Throws if it is malformed.
Settings::Map read_site_file(const std::string& file);

}  // namespace hq
