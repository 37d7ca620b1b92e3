#include "actors/metastore/scratch_folders.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <random>
#include <utility>

#include "actors/messages/location.hpp"
#include "actors/messages/record.hpp"
#include "core/error.hpp"
#include "serde/file_system.hpp"

namespace hq {
namespace {

/// Nothing for a note that its writer did not finish, which had then made no folder yet.
std::optional<Record> whole_note(const std::string& bytes) {
  try {
    return Record(bytes);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

std::vector<std::string> missing_folders(const std::string& path) {
  std::vector<std::string> missing;
  FileSystem& files = file_system_for(path);
  for (std::string folder = path; !files.status(folder); folder = std::string(parent_path(folder))) {
    missing.push_back(folder);
  }
  std::ranges::reverse(missing);
  return missing;
}

ScratchFolders::ScratchFolders(std::string warehouse, InUse is_in_use)
    : warehouse_(std::move(warehouse)),
      notes_(child_path(system_folder(warehouse_), "scratch")),
      is_in_use_(std::move(is_in_use)) {}

ScratchFolders::~ScratchFolders() {
  if (alive_ && made_.empty()) {
    unlink(owner_.c_str());
  }
}

void ScratchFolders::make(const std::string& path) {
  if (const auto found = made_.find(path); found != made_.end()) {
    if (!found->second.is_due) {
      return;
    }
    if (is_suspended_) {
      throw execution_error(fmt::format("{} still holds the files of an unfinished write", path));
    }
    remove_now(path);
  }
  claim_name();
  const std::vector<std::string> parents = missing_folders(std::string(parent_path(path)));
  const std::string note_path = fmt::format("{}.{}", owner_, ++notes_written_);
  Scratch& scratch = made_[path] = {note_path, parents, /*is_due=*/true};

  RecordBuilder note;
  for (const std::string& parent : parents) {
    note.add("parent", relative_location(parent, warehouse_));
  }
  note.add("path", relative_location(path, warehouse_));
  // Not synced: all that a power cut can cost is a hidden folder that stays.
  const auto file = file_system_for(notes_).create(note_path);
  file->append(note.bytes());
  file->close();

  FileSystem& files = file_system_for(path);
  files.make_folders(path);
  for (const std::string& parent : parents) {
    files.sync_folder(std::string(parent_path(parent)));
  }
  scratch.is_due = false;
}

void ScratchFolders::remove(const std::string& path, bool keep_parents) noexcept {
  const auto found = made_.find(path);
  if (found == made_.end()) {
    return;
  }
  found->second.is_due = true;
  if (keep_parents) {
    found->second.parents.clear();
  }
  try {
    if (!is_suspended_) {
      remove_now(path);
    }
  } catch (const std::exception&) {
    return;
  }
}

void ScratchFolders::resume_removals() noexcept {
  is_suspended_ = false;
  for (auto entry = made_.begin(); entry != made_.end();) {
    const auto& [path, scratch] = *entry++;
    if (scratch.is_due) {
      remove(std::string(path), /*keep_parents=*/false);
    }
  }
}

void ScratchFolders::remove_folder(const std::string& path, std::vector<std::string> parents) const {
  std::erase_if(parents, is_in_use_);
  FileSystem& files = file_system_for(path);
  files.remove_tree(path);
  for (auto parent = parents.rbegin(); parent != parents.rend(); ++parent) {
    files.remove_empty_folder(*parent);
  }
}

void ScratchFolders::remove_now(const std::string& path) {
  const Scratch& scratch = made_.at(path);
  remove_folder(path, scratch.parents);
  file_system_for(notes_).remove_tree(scratch.note);
  made_.erase(path);
}

std::vector<std::string> ScratchFolders::all_noted() const {
  std::vector<std::string> folders;
  for (const FileStatus& note : file_system_for(notes_).list(notes_)) {
    try {
      const std::string bytes = read_file(note.path);
      folders.push_back(absolute_location(Record(bytes).text("path"), warehouse_));
    } catch (const Error&) {
      // Its folder has just gone, or is not there yet.
      continue;
    }
  }
  return folders;
}

bool ScratchFolders::any_noted() const {
  return !file_system_for(notes_).list(notes_).empty();
}

void ScratchFolders::remove_orphans() {
  FileSystem& files = file_system_for(notes_);
  for (const FileStatus& owner : files.list(notes_)) {
    if (base_name(owner.path).find('.') != std::string_view::npos || owner.path == owner_) {
      continue;
    }
    try {
      if (const std::optional<FileLock> dead = FileLock::try_take(owner.path)) {
        // Listed again, since the owner may have written more before it died.
        for (const FileStatus& note : files.list(notes_)) {
          if (note.path.starts_with(owner.path + ".")) {
            remove_noted(note.path);
          }
        }
        files.remove_tree(owner.path);
      }
    } catch (const Error&) {
      // Another user's leftovers, say, must not keep this process from working.
      continue;
    }
  }
}

void ScratchFolders::claim_name() {
  while (!alive_) {
    file_system_for(notes_).make_folders(notes_);
    owner_ = fmt::format("{}/{}-{:08x}", notes_, getpid(), std::random_device()());
    alive_ = FileLock::try_take(owner_);
  }
}

void ScratchFolders::remove_noted(const std::string& note) {
  const std::string bytes = read_file(note);
  if (const std::optional<Record> record = whole_note(bytes)) {
    const std::string path = record->text("path");
    std::vector<std::string> parents = record->texts("parent");
    for (std::string& parent : parents) {
      parent = absolute_location(parent, warehouse_);
    }
    // Whatever a note says, only a folder with one of hq's own names is removed.
    if (path.starts_with("./.hq/") || base_name(path).starts_with(".hq-")) {
      remove_folder(absolute_location(path, warehouse_), parents);
    }
  }
  file_system_for(note).remove_tree(note);
}

}  // namespace hq
