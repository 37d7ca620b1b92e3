#include "core/plugins/plugin_library.hpp"

#include <dlfcn.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <map>
#include <mutex>
#include <span>

#include "core/ascii.hpp"
#include "core/error.hpp"

namespace hq {
namespace {

template <class Export>
const Export* find_export(std::span<const Export> exports, std::string_view name) {
  const auto found = std::ranges::find_if(exports, [&](const Export& one) { return one.name == name; });
  return found == exports.end() ? nullptr : &*found;
}

/// What a declaration must have and does not; empty if it is whole.
std::string_view lack_of(const hq_function& function) {
  if (function.name == nullptr || function.parameters == nullptr || function.result == nullptr) {
    return "`name`, `parameters` and `result`";
  }
  if (function.kind != HQ_AGGREGATE) {
    return function.evaluate == nullptr ? "`evaluate`" : "";
  }
  const bool is_whole = function.state_size > 0 && function.partial != nullptr &&
                        function.update != nullptr && function.save != nullptr && function.merge != nullptr &&
                        function.finish != nullptr;
  return is_whole ? "" : "`state_size`, `partial`, `update`, `save`, `merge` and `finish`";
}

std::string_view lack_of(const hq_serde& serde) {
  const bool is_whole =
      serde.name != nullptr && (serde.read_line == nullptr) != (serde.read_bytes == nullptr);
  return is_whole ? "" : "`name`, and either `read_line` or `read_bytes`";
}

template <class Export>
void check_exports(std::span<const Export> exports, const std::string& path) {
  for (const Export& one : exports) {
    if (const std::string_view lack = lack_of(one); !lack.empty()) {
      throw execution_error(
          fmt::format("In the plug-in {}, '{}' needs {}", path, one.name == nullptr ? "" : one.name, lack));
    }
  }
}

const hq_plugin* open_plugin(const std::string& path, const std::string& spelling) {
  void* library = dlopen(spelling.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) {
    throw execution_error(fmt::format("Cannot load a plug-in: {}", dlerror()));
  }
  const auto* entry = static_cast<const hq_plugin*>(dlsym(library, "hq_plugin_entry"));
  if (entry == nullptr) {
    throw execution_error(fmt::format("{} is no plug-in: it does not define HQ_PLUGIN", path));
  }
  if (entry->version != HQ_PLUGIN_VERSION) {
    throw execution_error(
        fmt::format("The plug-in {} is for version {} of the interface, and hq has version {}. "
                    "Build it again",
                    path, entry->version, HQ_PLUGIN_VERSION));
  }
  check_exports(std::span(entry->functions, entry->function_count), path);
  check_exports(std::span(entry->serdes, entry->serde_count), path);
  return entry;
}

}  // namespace

const hq_function* PluginLibrary::function(std::string_view name) const {
  return find_export(std::span(entry->functions, entry->function_count), name);
}

const hq_serde* PluginLibrary::serde(std::string_view name) const {
  return find_export(std::span(entry->serdes, entry->serde_count), name);
}

const PluginLibrary& load_plugin(const std::string& path) {
  struct Builds {
    std::map<ino_t, PluginLibrary> loaded;
    size_t attempts = 0;
  };
  static std::mutex mutex;
  static std::map<std::string, Builds> by_path;

  struct stat status{};
  if (stat(path.c_str(), &status) != 0) {
    throw execution_error(fmt::format("Cannot load the plug-in {}: {}", path, std::strerror(errno)));
  }
  const std::scoped_lock lock(mutex);
  Builds& builds = by_path[path];
  if (!builds.loaded.contains(status.st_ino)) {
    // The loader answers a name that it knows with the old code, so a rebuilt file needs another spelling.
    const std::string spelling = std::string(builds.attempts++, '/') + path;
    builds.loaded.emplace(status.st_ino, PluginLibrary{path, spelling, open_plugin(path, spelling)});
  }
  return builds.loaded.at(status.st_ino);
}

bool is_plugin_path(std::string_view path) {
  return path.ends_with(".so");
}

std::vector<std::string> added_plugins(const Settings& settings) {
  const std::string list = settings.find(added_plugins_setting).value_or("");
  std::vector<std::string> paths;
  for (const std::string_view path : split(list, ',')) {
    if (!path.empty()) {
      paths.emplace(paths.begin(), path);
    }
  }
  return paths;
}

std::string_view plugin_header() {
  return
#include "core/plugins/plugin_header.inc"
      ;
}

}  // namespace hq
