#include "actors/metastore/trash.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>
#include <utility>

#include "actors/messages/location.hpp"
#include "actors/messages/record.hpp"
#include "core/error.hpp"
#include "serde/file_system.hpp"

namespace hq {
namespace {

constexpr const char* trash_prefix = "trash/";
constexpr std::string_view distant_trash_name = ".hq-trash-";

std::string trash_key(int64_t expiry, std::string_view name) {
  return fmt::format("{}{:012}-{}", trash_prefix, expiry, name);
}

/// Visits the entries that have expired, until `visit` returns false.
void walk_expired(KeyValues& entries, const KeyValues::Walker& visit) {
  const std::string end = trash_key(std::time(nullptr), "");
  entries.walk(trash_prefix,
               [&](std::string_view key, std::string_view bytes) { return key < end && visit(key, bytes); });
}

bool remove_trash_folders(const std::vector<std::string>& folders, const std::string& warehouse) {
  try {
    for (const std::string& folder : folders) {
      // Whatever a record says, only a folder with one of hq's own names is removed.
      if (folder.starts_with("./.hq/trash/") || base_name(folder).starts_with(distant_trash_name)) {
        const std::string path = absolute_location(folder, warehouse);
        file_system_for(path).remove_tree(path);
      }
    }
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

TrashEntry::TrashEntry(std::string warehouse, const std::string& name, int64_t minutes)
    : warehouse_(std::move(warehouse)) {
  constexpr int64_t most_minutes = int64_t{1} << 30;
  const std::time_t now = std::time(nullptr);
  name_ = fmt::format("{:%Y-%m-%dT%H-%M-%S}-{}", fmt::gmtime(now), name);
  expiry_ = now + std::min(minutes, most_minutes) * 60;
}

std::string TrashEntry::place_for(const std::string& path) {
  const std::string parent(parent_path(path));
  const std::string main = fmt::format("{}/trash/{}", system_folder(warehouse_), name_);
  if (!file_system_for(parent).can_rename(parent, main)) {
    const std::string beside = child_path(parent, fmt::format("{}{}", distant_trash_name, name_));
    return child_path(*folders_.insert(beside).first, base_name(path));
  }
  folders_.insert(main);
  const std::string relative = relative_location(path, warehouse_);
  return main + (relative.starts_with('.') ? relative.substr(1) : relative);
}

void TrashEntry::record(KeyValues& entries) const {
  if (folders_.empty()) {
    return;
  }
  RecordBuilder record;
  for (const std::string& folder : folders_) {
    record.add("folder", relative_location(folder, warehouse_));
  }
  entries.put(trash_key(expiry_, name_), record.bytes());
}

bool has_expired_trash(KeyValues& entries) {
  bool found = false;
  walk_expired(entries, [&](std::string_view, std::string_view) {
    found = true;
    return false;
  });
  return found;
}

void remove_expired_trash(LmdbStore& store, const std::string& warehouse) noexcept {
  try {
    std::vector<std::pair<std::string, std::vector<std::string>>> expired;
    store.read([&](KeyValues& entries) {
      walk_expired(entries, [&](std::string_view key, std::string_view bytes) {
        expired.emplace_back(key, Record(bytes).texts("folder"));
        return true;
      });
    });
    std::erase_if(expired, [&](const auto& entry) { return !remove_trash_folders(entry.second, warehouse); });
    if (!expired.empty()) {
      store.write([&](KeyValues& entries) {
        for (const auto& [key, folders] : expired) {
          entries.erase(key);
        }
      });
    }
  } catch (const std::exception&) {
    return;
  }
}

}  // namespace hq
