#include "actors/metastore/object_commit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "actors/messages/staging.hpp"
#include "core/error.hpp"
#include "serde/remote/stores.hpp"

namespace hq {
namespace {

std::vector<std::string> take_object_paths(std::vector<std::string>& paths) {
  const auto tail = std::ranges::stable_partition(paths, std::not_fn(is_object_path));
  std::vector<std::string> taken(tail.begin(), tail.end());
  paths.erase(tail.begin(), tail.end());
  return taken;
}

void move_by_copies(const std::string& from, const std::string& to, Commit& commit, ObjectCommit& objects) {
  const std::vector<FileStatus> files = all_files_at(from);
  for (const FileStatus& file : files) {
    objects.copies.emplace_back(file, to + file.path.substr(from.size()));
  }
  if (files.empty()) {
    if (!file_system_for(from).status(from)) {
      throw execution_error(fmt::format("Cannot move {}: No such file or directory", from));
    }
    commit.folders.push_back(to);
  }
  // A staging folder goes in any case.
  if (from.find(staging_prefix) == std::string::npos) {
    objects.sequel.late_removals.push_back({from, files});
  }
}

/// The copies and the folders above them.
std::set<std::string_view> paths_that_copies_make(const ObjectCommit& objects) {
  std::set<std::string_view> paths;
  for (const auto& [from, to] : objects.copies) {
    for (std::string_view path = to; path != store_root(to); path = parent_path(path)) {
      paths.insert(path);
    }
  }
  return paths;
}

/// A sequel that is not allowed would hold up the warehouse, so a lack of rights must show before the commit.
void try_removing_beside(const std::vector<Intent::LateRemoval>& removals) {
  // Of a bucket. Rights seldom differ among the partitions of a table.
  constexpr size_t most_folders = 8;
  std::map<std::string_view, std::set<std::string_view>> tried_by_bucket;
  for (const Intent::LateRemoval& removal : removals) {
    const bool is_file = !removal.files.empty() && removal.files.front().path == removal.path;
    const std::string_view folder = is_file ? parent_path(removal.path) : removal.path;
    std::set<std::string_view>& tried = tried_by_bucket[store_root(folder)];
    if (tried.size() < most_folders && tried.insert(folder).second) {
      const std::string probe = child_path(folder, ".hq-probe");
      if (!file_system_for(probe).status(probe)) {
        write_file(probe, "");
      }
      file_system_for(probe).remove_tree(probe);
    }
  }
}

/// A copy whose name is too long for the store could be neither made nor looked for by the undoing.
void try_longest_names(const ObjectCommit& objects) {
  std::string_view longest_path;
  std::string_view with_longest_name;
  size_t longest_name = 0;
  for (const std::string_view path : paths_that_copies_make(objects)) {
    longest_path = path.size() > longest_path.size() ? path : longest_path;
    if (base_name(path).size() > longest_name) {
      longest_name = base_name(path).size();
      with_longest_name = path;
    }
  }
  // No store refuses a whole path of this length.
  constexpr size_t harmless_bytes = 255;
  for (const std::string_view path : {longest_path, with_longest_name}) {
    if (path.size() > harmless_bytes) {
      file_system_for(path).status(std::string(path));
    }
  }
}

}  // namespace

ObjectCommit take_object_commit(Commit& commit, TrashEntry& trash) {
  ObjectCommit objects;
  for (const std::string& path : take_object_paths(commit.removals)) {
    objects.sequel.late_removals.push_back({path, all_files_at(path)});
  }
  for (const std::string& path : take_object_paths(commit.trashed)) {
    move_by_copies(path, trash.place_for(path), commit, objects);
  }
  std::erase_if(commit.renames, [&](const Rename& rename) {
    if (is_object_path(rename.to)) {
      move_by_copies(rename.from, rename.to, commit, objects);
    }
    return is_object_path(rename.to);
  });
  const std::set<std::string_view> filled = paths_that_copies_make(objects);
  // Such a folder is there by its files, and a mark of its own would outlive an undone commit.
  std::erase_if(commit.folders, [&](const std::string& folder) { return filled.contains(folder); });
  for (const Intent::LateRemoval& removal : objects.sequel.late_removals) {
    if (filled.contains(removal.path)) {
      throw unsupported(fmt::format("Writing to {} on S3 in the statement that removes it", removal.path));
    }
  }
  try_longest_names(objects);
  try_removing_beside(objects.sequel.late_removals);
  return objects;
}

}  // namespace hq
