#include "serde/site_properties.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>

#include "core/ascii.hpp"
#include "core/error.hpp"
#include "serde/file_system.hpp"

namespace hq {

Settings::Map read_site_properties(const std::string& path) {
  if (!file_system_for(path).status(path)) {
    return {};
  }
  const std::string text = read_file(path);
  pugi::xml_document document;
  if (const auto parsed = document.load_buffer(text.data(), text.size()); !parsed) {
    const std::string_view before = std::string_view(text).substr(0, parsed.offset);
    throw execution_error(fmt::format("{} is not XML: {} in line {}", path, parsed.description(),
                                      1 + std::ranges::count(before, '\n')));
  }
  const pugi::xml_node configuration = document.child("configuration");
  if (!configuration) {
    throw execution_error(fmt::format("{} has no <configuration> element", path));
  }
  Settings::Map settings;
  for (const pugi::xml_node property : configuration.children("property")) {
    const std::string_view name = trim(property.child_value("name"));
    const std::string_view value = trim(property.child_value("value"));
    // Hadoop takes an empty value for none.
    if (!name.empty() && !value.empty()) {
      settings.insert_or_assign(std::string(name), value);
    }
  }
  return settings;
}

}  // namespace hq
