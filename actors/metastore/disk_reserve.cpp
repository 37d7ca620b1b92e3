#include "actors/metastore/disk_reserve.hpp"

#include <fcntl.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <cstdint>

#include "actors/messages/location.hpp"
#include "core/descriptor.hpp"

namespace hq {
namespace {

/// Enough for the catalog's pages of a drop of some hundred partitions.
constexpr uint64_t reserve_bytes = uint64_t{256} << 10;

std::string reserve_path(const std::string& warehouse) {
  return system_folder(warehouse) + "/reserve";
}

bool has_room(const std::string& warehouse, uint64_t bytes) {
  struct statvfs disk{};
  return statvfs(system_folder(warehouse).c_str(), &disk) != 0 || disk.f_bavail * disk.f_frsize >= bytes;
}

}  // namespace

void keep_disk_reserve(const std::string& warehouse) {
  const std::string path = reserve_path(warehouse);
  if (access(path.c_str(), F_OK) == 0 || !has_room(warehouse, 2 * reserve_bytes)) {
    return;
  }
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666));
  if (posix_fallocate(file.get(), 0, reserve_bytes) != 0) {
    unlink(path.c_str());
  }
}

void spend_disk_reserve(const std::string& warehouse) {
  if (!has_room(warehouse, reserve_bytes)) {
    unlink(reserve_path(warehouse).c_str());
  }
}

}  // namespace hq
