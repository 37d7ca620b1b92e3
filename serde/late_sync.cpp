#include "serde/late_sync.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <set>
#include <system_error>

#include "core/descriptor.hpp"
#include "core/error.hpp"
#include "serde/file_system.hpp"

namespace hq {
namespace {

/// Syncing a device also waits for what other programs have written, which pays only for many paths.
bool is_worth_syncing_devices(std::span<const std::string> paths) {
  constexpr size_t fewest = 64;
  return paths.size() >= fewest && std::ranges::all_of(paths, [](const std::string& path) {
           return &file_system_for(path) == &local_file_system();
         });
}

bool sync_device_of(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  return file.is_open() && syncfs(file.get()) == 0;
}

void sync_devices(std::span<const std::string> paths) {
  std::set<dev_t> synced;
  for (const std::string& path : paths) {
    struct stat facts{};
    if (stat(path.c_str(), &facts) != 0 || (synced.insert(facts.st_dev).second && !sync_device_of(path))) {
      const std::string cause = std::generic_category().message(errno);
      throw execution_error(fmt::format("Cannot sync {}: {}", path, cause));
    }
  }
}

}  // namespace

void sync_files(std::span<const std::string> paths) {
  if (is_worth_syncing_devices(paths)) {
    return sync_devices(paths);
  }
  for (const std::string& path : paths) {
    file_system_for(path).sync_file(path);
  }
}

void sync_folders(std::span<const std::string> paths) {
  if (is_worth_syncing_devices(paths)) {
    return sync_devices(paths);
  }
  for (const std::string& path : paths) {
    file_system_for(path).sync_folder(path);
  }
}

}  // namespace hq
