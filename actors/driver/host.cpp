#include "actors/driver/host.hpp"

#include <fmt/core.h>
#include <sched.h>
#include <sys/random.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <fstream>

#include "actors/messages/location.hpp"
#include "core/error.hpp"
#include "core/session_environment.hpp"

namespace hq {

size_t usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

size_t usable_memory() {
  const size_t physical = static_cast<size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  for (const char* path : {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    size_t limit = 0;
    if (std::ifstream(path) >> limit) {
      return std::min(physical, limit);
    }
  }
  return physical;
}

Settings::Map system_properties(const std::string& user, const Settings::Map& environment,
                                std::string_view working_directory) {
  const auto variable = [&](const char* name, const char* otherwise) {
    return environment.contains(name) ? environment.at(name) : otherwise;
  };
  return {
      {"file.separator", "/"},
      {"java.io.tmpdir", variable("TMPDIR", "/tmp")},
      {"user.dir", resolve_location(".", working_directory)},
      {"user.home", variable("HOME", "/")},
      {"user.name", user},
  };
}

std::string random_name() {
  uint64_t bits = 0;
  if (getentropy(&bits, sizeof bits) != 0) {
    throw execution_error("The system gives no random numbers");
  }
  return fmt::format("{:016x}", bits);
}

}  // namespace hq
