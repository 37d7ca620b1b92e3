#include "tests/faults/disk_state.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "actors/metastore/lmdb_store.hpp"
#include "serde/file_system.hpp"

namespace hq {
namespace {

/// A run of ten or more hexadecimal digits is a time or a fingerprint of files.
std::string without_times(std::string_view text) {
  constexpr size_t time_digits = 10;
  std::string result;
  while (!text.empty()) {
    const size_t digits = std::min(text.find_first_not_of("0123456789abcdef"), text.size());
    result += digits >= time_digits ? "TIME" : text.substr(0, std::max<size_t>(digits, 1));
    text.remove_prefix(std::max<size_t>(digits, 1));
  }
  return result;
}

void add_files(const std::string& folder, const std::string& key, DiskState& state) {
  for (const FileStatus& entry : local_file_system().list(folder)) {
    const std::string_view name = base_name(entry.path);
    if (key == "/warehouse/.hq" &&
        (name == "catalog" || name == "locks" || name == "reserve" || name == "write.lock")) {
      continue;
    }
    const bool is_dated = key == "/warehouse/.hq/trash" || name.starts_with(".hq-trash-");
    const std::string child = fmt::format("{}/{}", key, is_dated ? "TRASH" : name);
    state[child] = entry.is_folder ? "/" : without_times(read_file(entry.path));
    if (entry.is_folder) {
      add_files(entry.path, child, state);
    }
  }
}

}  // namespace

DiskState read_disk_state(const std::string& root) {
  DiskState state;
  add_files(root, "", state);
  LmdbStore(root + "/warehouse/.hq/catalog").read([&](KeyValues& entries) {
    entries.walk("a", [&](std::string_view key, std::string_view value) {
      if (key.starts_with("trash/")) {
        state["trash"] += "entry ";
      } else if (key != "commits" && !key.starts_with("changed/")) {
        state[std::string(key)] = without_times(value);
      }
      return true;
    });
  });
  return state;
}

std::string first_difference(const DiskState& found, const DiskState& expected) {
  for (const auto& [key, value] : found) {
    if (!expected.contains(key)) {
      return fmt::format("{} is there", key);
    }
    if (value != expected.at(key)) {
      return fmt::format("{} holds '{}', not '{}'", key, value, expected.at(key));
    }
  }
  for (const auto& [key, value] : expected) {
    if (!found.contains(key)) {
      return fmt::format("{} is missing", key);
    }
  }
  return "";
}

}  // namespace hq
