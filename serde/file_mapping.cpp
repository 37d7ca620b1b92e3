#include "serde/file_mapping.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <mutex>

#include "core/error.hpp"

namespace hq {

/// The addresses of one mapping. The signal handler reads these, so they take no lock and never move.
struct FileMapping::Region {
  std::atomic<bool> taken = false;
  std::atomic<bool> damaged = false;
  std::atomic<char*> begin = nullptr;
  std::atomic<size_t> size = 0;
};

namespace {

/// Where addresses and offsets agree to this, the system maps a cached file in huge pages.
constexpr size_t huge_page_bytes = size_t{2} << 20;

std::atomic<bool> is_mapping_allowed = false;
std::array<FileMapping::Region, 1024> mapped_regions;
struct sigaction earlier_bus_action;

void on_bus_error(int signal, siginfo_t* info, void* /*context*/) {
  const auto address = reinterpret_cast<uintptr_t>(info->si_addr);
  for (FileMapping::Region& region : mapped_regions) {
    const size_t size = region.size;
    char* begin = region.begin;
    if (info->si_code > 0 && address - reinterpret_cast<uintptr_t>(begin) < size) {
      region.damaged = true;
      if (mmap(begin, size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED) {
        return;
      }
    }
  }
  sigaction(signal, &earlier_bus_action, nullptr);
  raise(signal);
}

/// Checked for each mapping, since the program around hq may have set its own handler since the last.
bool catch_bus_errors() {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  struct sigaction action{};
  if (sigaction(SIGBUS, nullptr, &action) == 0 && action.sa_sigaction == on_bus_error) {
    return true;
  }
  action = {};
  action.sa_sigaction = on_bus_error;
  action.sa_flags = SA_SIGINFO;
  return sigaction(SIGBUS, &action, &earlier_bus_action) == 0;
}

}  // namespace

void FileMapping::allow() {
  is_mapping_allowed = true;
}

std::shared_ptr<const FileMapping> FileMapping::create(int descriptor, const std::string& path,
                                                       uint64_t offset) {
  struct stat facts{};
  if (!is_mapping_allowed || !catch_bus_errors() || fstat(descriptor, &facts) != 0 ||
      static_cast<uint64_t>(facts.st_size) <= offset) {
    return nullptr;
  }
  auto* const region =
      std::ranges::find_if(mapped_regions, [](Region& free) { return !free.taken.exchange(true); });
  if (region == mapped_regions.end()) {
    return nullptr;
  }
  const std::shared_ptr<FileMapping> mapping(new FileMapping(path, *region));

  // The file goes into the middle of a stretch of zeros, which are the padding.
  const size_t lead = offset % huge_page_bytes;
  const size_t length = static_cast<uint64_t>(facts.st_size) - offset + lead;
  const size_t reserved = length + 2 * huge_page_bytes;
  void* zeros = mmap(nullptr, reserved, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (zeros == MAP_FAILED) {
    return nullptr;
  }
  region->begin = static_cast<char*>(zeros);
  region->size = reserved;
  char* start =
      static_cast<char*>(zeros) + huge_page_bytes - reinterpret_cast<uintptr_t>(zeros) % huge_page_bytes;
  if (mmap(start, length, PROT_READ, MAP_PRIVATE | MAP_FIXED, descriptor,
           static_cast<off_t>(offset - lead)) == MAP_FAILED) {
    return nullptr;
  }
  // So that a file which is not cached yet comes in large pieces.
  madvise(start, length, MADV_HUGEPAGE);
  madvise(start, length, MADV_SEQUENTIAL);
  mapping->bytes_ = {start + lead, length - lead};
  return mapping;
}

FileMapping::~FileMapping() {
  if (const size_t size = region_.size.exchange(0); size > 0) {
    munmap(region_.begin, size);
  }
  region_.damaged = false;
  region_.taken = false;
}

void FileMapping::check() const {
  if (region_.damaged) {
    throw execution_error(
        fmt::format("Cannot read {}: it was cut short meanwhile, or the disk failed", path_));
  }
}

}  // namespace hq
