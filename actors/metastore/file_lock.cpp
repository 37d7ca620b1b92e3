#include "actors/metastore/file_lock.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "core/error.hpp"

namespace hq {
namespace {

Error lock_error(const std::string& path) {
  return execution_error(fmt::format("Cannot lock {}: {}", path, std::generic_category().message(errno)));
}

}  // namespace

std::optional<FileLock> FileLock::try_take(const std::string& path) {
  FileLock lock(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (lock.descriptor_ < 0) {
    throw lock_error(path);
  }
  if (flock(lock.descriptor_, LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK) {
      throw lock_error(path);
    }
    return std::nullopt;
  }
  struct stat status{};
  if (fstat(lock.descriptor_, &status) != 0) {
    throw lock_error(path);
  }
  if (status.st_nlink == 0) {
    return std::nullopt;
  }
  return lock;
}

FileLock::~FileLock() {
  if (descriptor_ >= 0) {
    // Closing alone would leave the lock with a child that is being spawned.
    flock(descriptor_, LOCK_UN);
    close(descriptor_);
  }
}

std::optional<FileLock> FileLock::try_share(const std::string& path) {
  FileLock lock(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (lock.descriptor_ < 0 ? errno == ENOENT : flock(lock.descriptor_, LOCK_SH | LOCK_NB) == 0) {
    return lock;
  }
  if (errno != EWOULDBLOCK) {
    throw lock_error(path);
  }
  return std::nullopt;
}

}  // namespace hq
