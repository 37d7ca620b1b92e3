#include "core/session_environment.hpp"

#include <unistd.h>

namespace hq {

Settings::Map session_environment(const Settings::Map* own) {
  if (own != nullptr) {
    return *own;
  }
  Settings::Map variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (const size_t equals = text.find('='); equals != std::string_view::npos) {
      variables.emplace(text.substr(0, equals), text.substr(equals + 1));
    }
  }
  return variables;
}

}  // namespace hq
