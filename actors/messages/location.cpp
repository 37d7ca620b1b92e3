#include "actors/messages/location.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <vector>

#include "core/ascii.hpp"
#include "core/error.hpp"

namespace hq {
namespace {

bool has_scheme(std::string_view text) {
  const size_t mark = text.find(":/");
  return mark != std::string_view::npos && mark > 0 && text.find('/') == mark + 1;
}

std::string working_directory() {
  std::array<char, PATH_MAX> buffer{};
  if (getcwd(buffer.data(), buffer.size()) == nullptr) {
    throw execution_error("The working directory cannot be found, so a path must be absolute");
  }
  return buffer.data();
}

std::string normalized(std::string_view path) {
  std::vector<std::string> names;
  for (const std::string_view name : split(path, '/')) {
    if (name == "..") {
      if (!names.empty()) {
        names.pop_back();
      }
    } else if (!name.empty() && name != ".") {
      names.emplace_back(name);
    }
  }
  return "/" + join(names, "/");
}

/// `scheme://authority/path`, with no slash after the root.
std::string normalized_uri(std::string_view uri) {
  const size_t colon = uri.find(':');
  std::string_view rest = uri.substr(colon + 1);
  std::string_view authority;
  if (rest.starts_with("//")) {
    authority = rest.substr(2, rest.find('/', 2) - 2);
    rest.remove_prefix(2 + authority.size());
  }
  const std::string path = normalized(rest);
  return fmt::format("{}://{}{}", to_lower(uri.substr(0, colon)), authority, path == "/" ? "" : path);
}

/// What follows `file:` and an authority that names this machine.
std::string_view path_of_file_uri(std::string_view uri) {
  std::string_view path = uri.substr(uri.find(':') + 1);
  if (path.starts_with("//localhost/")) {
    path.remove_prefix(std::string_view("//localhost").size());
  } else if (path.starts_with("//") && !path.starts_with("///")) {
    throw semantic_error(
        ErrorCode::invalid_path,
        fmt::format("Invalid path '{}': it names a host. A local path starts with file:///", uri));
  }
  return path;
}

}  // namespace

std::string resolve_location(std::string_view text, std::string_view base) {
  if (equals_ignoring_case(text.substr(0, 5), "file:")) {
    text = path_of_file_uri(text);
  } else if (has_scheme(text)) {
    return normalized_uri(text);
  }
  if (text.empty() || text.find('\0') != std::string_view::npos) {
    throw semantic_error(ErrorCode::invalid_path, "Invalid path: it is empty or holds a NUL character");
  }
  if (text.starts_with('/')) {
    return normalized(text);
  }
  return resolve_location(fmt::format("{}/{}", base.empty() ? working_directory() : std::string(base), text));
}

std::string location_uri(std::string_view path) {
  return fmt::format("{}{}", path.starts_with('/') ? "file:" : "", path);
}

bool is_within(std::string_view path, std::string_view folder) {
  if (folder.empty() || !path.starts_with(folder)) {
    return false;
  }
  return path.size() == folder.size() || folder.back() == '/' || path[folder.size()] == '/';
}

std::string relative_location(std::string_view path, std::string_view folder) {
  if (!is_within(path, folder)) {
    return std::string(path);
  }
  if (path.size() == folder.size()) {
    return ".";
  }
  // The leading `./` keeps a name that holds a colon from reading as a scheme.
  return fmt::format("./{}", path.substr(folder.size() + (folder.back() == '/' ? 0 : 1)));
}

std::string absolute_location(std::string_view path, std::string_view folder) {
  if (path == ".") {
    return std::string(folder);
  }
  if (!path.starts_with("./")) {
    return std::string(path);
  }
  return fmt::format("{}{}", folder, path.substr(folder.ends_with('/') ? 2 : 1));
}

std::string system_folder(std::string_view warehouse) {
  return absolute_location("./.hq", warehouse);
}

std::string session_folder(std::string_view warehouse, std::string_view session_id) {
  return fmt::format("{}/temporary/{}", system_folder(warehouse), session_id);
}

}  // namespace hq
