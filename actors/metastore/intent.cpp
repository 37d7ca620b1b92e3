#include "actors/metastore/intent.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>

#include "actors/messages/location.hpp"
#include "actors/messages/record.hpp"
#include "actors/messages/staging.hpp"
#include "serde/file_system.hpp"
#include "serde/late_sync.hpp"
#include "serde/remote/stores.hpp"

namespace hq {
namespace {

bool exists(const std::string& path) {
  return file_system_for(path).has_name(path);
}

void move(const std::string& from, const std::string& to) {
  if (!file_system_for(from).rename(from, to)) {
    throw execution_error(fmt::format("Cannot move {} to {}, which exists", from, to));
  }
}

void move_back(const Intent::Move& rename) {
  file_system_for(rename.from).make_folders(std::string(parent_path(rename.from)));
  move(rename.to, rename.from);
}

/// A program that delivers files may have used the name of a loaded one again since the crash. Both are kept.
void take_back(const Intent::Move& rename) {
  if (!exists(rename.from)) {
    return move_back(rename);
  }
  const std::optional<FileStatus> moved = file_system_for(rename.to).status(rename.to);
  if (rename.modified != 0 && moved && moved->modified == rename.modified) {
    move_back(
        {fmt::format("{}/recovered-{}-{}", parent_path(rename.from), rename.modified, base_name(rename.from)),
         rename.to});
  }
}

/// Syncs every folder in which the intent changes a name.
void sync_changed_folders(const Intent& intent) {
  std::set<std::string> folders;
  for (const Intent::Move& rename : intent.renames) {
    folders.emplace(parent_path(rename.to));
    // A staging folder is removed whatever it holds after a crash.
    if (rename.from.find(staging_prefix) == std::string::npos) {
      folders.emplace(parent_path(rename.from));
    }
  }
  for (const Intent::Move& removal : intent.set_aside) {
    folders.emplace(parent_path(removal.from));
    folders.emplace(parent_path(removal.to));
    folders.emplace(parent_path(parent_path(removal.to)));
  }
  for (const std::string& folder : intent.new_folders) {
    folders.emplace(parent_path(folder));
  }
  std::erase_if(folders, [](const std::string& folder) { return !exists(folder); });
  sync_folders(std::vector(folders.begin(), folders.end()));
}

void add_renames(RecordBuilder& record, std::string_view tag, std::span<const Intent::Move> renames,
                 std::string_view warehouse) {
  for (const Intent::Move& rename : renames) {
    RecordBuilder paths;
    paths.add("from", relative_location(rename.from, warehouse));
    paths.add("to", relative_location(rename.to, warehouse));
    record.add(tag, paths.add_number("modified", rename.modified));
  }
}

std::vector<Intent::Move> read_renames(const Record& record, std::string_view tag,
                                       std::string_view warehouse) {
  std::vector<Intent::Move> renames;
  for (const Record& paths : record.records(tag)) {
    renames.push_back({absolute_location(paths.text("from"), warehouse),
                       absolute_location(paths.text("to"), warehouse), paths.number("modified")});
  }
  return renames;
}

RecordBuilder record_of(const Intent::LateRemoval& removal) {
  RecordBuilder record;
  record.add("path", removal.path);
  for (const FileStatus& file : removal.files) {
    record.add("file", RecordBuilder().add("path", file.path).add_number("modified", file.modified));
  }
  return record;
}

Intent::LateRemoval read_late_removal(const Record& record) {
  Intent::LateRemoval removal{record.text("path")};
  for (const Record& file : record.records("file")) {
    removal.files.push_back({.path = file.text("path"), .modified = file.number("modified")});
  }
  return removal;
}

}  // namespace

bool Intent::is_empty() const {
  return new_folders.empty() && set_aside.empty() && renames.empty() && copies.empty() &&
         late_removals.empty();
}

bool Intent::is_remote() const {
  const auto is_remote_move = [](const Move& move) { return is_remote_path(move.to); };
  return !copies.empty() || !late_removals.empty() || std::ranges::any_of(new_folders, is_remote_path) ||
         std::ranges::any_of(set_aside, is_remote_move) || std::ranges::any_of(renames, is_remote_move);
}

void Intent::apply() const {
  for (const std::string& folder : new_folders) {
    file_system_for(folder).make_folders(folder);
  }
  for (const Move& removal : set_aside) {
    move(removal.from, removal.to);
  }
  for (const Intent::Move& rename : renames) {
    move(rename.from, rename.to);
  }
  copy_objects(copies);
  sync_changed_folders(*this);
}

void Intent::undo() const {
  for (const LateRemoval& removal : late_removals) {
    remove_as_listed(removal.path, removal.files);
  }
  for (const auto& [from, to] : copies) {
    file_system_for(to).remove_tree(to);
  }
  // A new file often takes an old one's name. While the old one is not set aside, the name is still its own.
  std::set<std::string_view> still_old;
  for (const Intent::Move& removal : set_aside) {
    if (!exists(removal.to)) {
      still_old.insert(removal.from);
    }
  }
  for (auto rename = renames.rbegin(); rename != renames.rend(); ++rename) {
    if (!still_old.contains(rename->to) && exists(rename->to)) {
      take_back(*rename);
    }
  }
  for (const Move& removal : set_aside) {
    if (!still_old.contains(removal.from)) {
      move_back(removal);
    }
  }
  for (auto folder = new_folders.rbegin(); folder != new_folders.rend(); ++folder) {
    file_system_for(*folder).remove_empty_folder(*folder);
  }
  sync_changed_folders(*this);
}

std::string Intent::encode(std::string_view warehouse) const {
  RecordBuilder record;
  record.add_text("statement", statement_id);
  add_renames(record, "set_aside", set_aside, warehouse);
  for (const std::string& folder : new_folders) {
    record.add("new_folder", relative_location(folder, warehouse));
  }
  add_renames(record, "rename", renames, warehouse);
  for (const auto& [from, to] : copies) {
    record.add("copy", to);
  }
  for (const LateRemoval& removal : late_removals) {
    record.add("late_removal", record_of(removal));
  }
  return record.bytes();
}

Intent Intent::decode(std::string_view bytes, std::string_view warehouse) {
  const Record record(bytes);
  Intent intent{.statement_id = record.text("statement"),
                .set_aside = read_renames(record, "set_aside", warehouse),
                .renames = read_renames(record, "rename", warehouse)};
  for (std::string& to : record.texts("copy")) {
    intent.copies.emplace_back(FileStatus(), std::move(to));
  }
  for (const Record& removal : record.records("late_removal")) {
    intent.late_removals.push_back(read_late_removal(removal));
  }
  for (const std::string& folder : record.texts("new_folder")) {
    intent.new_folders.push_back(absolute_location(folder, warehouse));
  }
  return intent;
}

}  // namespace hq
