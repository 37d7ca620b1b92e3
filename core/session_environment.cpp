#include "core/session_environment.hpp"

#include <pwd.h>
#include <unistd.h>

#include <array>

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

std::string process_user() {
  std::array<char, 4096> strings{};
  passwd entry{};
  passwd* found = nullptr;
  getpwuid_r(geteuid(), &entry, strings.data(), strings.size(), &found);
  return found == nullptr ? std::to_string(geteuid()) : found->pw_name;
}

}  // namespace hq
