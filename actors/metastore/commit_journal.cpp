#include "actors/metastore/commit_journal.hpp"

#include <fmt/core.h>

#include <utility>

#include "actors/messages/location.hpp"
#include "actors/messages/record.hpp"
#include "actors/messages/staging.hpp"
#include "actors/metastore/catalog_records.hpp"
#include "actors/metastore/disk_reserve.hpp"
#include "actors/metastore/object_commit.hpp"
#include "serde/file_system.hpp"

namespace hq {
namespace {

constexpr const char* intent_key = "intent";

/// Of a file or folder that hq has not staged itself; else 0.
int64_t modification_time(const std::string& path) {
  if (path.find(staging_prefix) != std::string::npos) {
    return 0;
  }
  return file_system_for(path).status(path).value_or(FileStatus()).modified;
}

}  // namespace

CommitJournal::CommitJournal(std::string warehouse, LmdbStore& store, ScratchFolders& scratch)
    : warehouse_(std::move(warehouse)), store_(store), scratch_(scratch) {}

void CommitJournal::commit(const Commit& commit, const std::string& name,
                           const std::function<void(KeyValues&)>& change_records) {
  int64_t count_before = 0;
  store_.read([&](KeyValues& entries) { count_before = CatalogRecords(entries, warehouse_).commit_count(); });
  if (!commit.removals.empty() && commit.renames.empty()) {
    spend_disk_reserve(warehouse_);
  }
  std::set<std::string> bins;
  bool has_sequel = false;
  try {
    TrashEntry trash(warehouse_, name, commit.trash_minutes);
    Commit renamed = commit;
    ObjectCommit objects = take_object_commit(renamed, trash);
    Intent intent = plan(renamed, name, bins, trash);
    intent.copies = std::move(objects.copies);
    objects.sequel.statement_id = name;
    has_sequel = !objects.sequel.is_empty();
    if (!intent.is_empty()) {
      const std::string bytes = intent.encode(warehouse_);
      store_.write([&](KeyValues& entries) { entries.put(intent_key, bytes); });
      intent.apply();
    }
    store_.write([&](KeyValues& entries) {
      CatalogRecords(entries, warehouse_).count_commit();
      change_records(entries);
      trash.record(entries);
      entries.erase(intent_key);
      if (has_sequel) {
        entries.put(intent_key, objects.sequel.encode(warehouse_));
      }
    });
  } catch (const std::exception& failure) {
    // Until the outcome is known, any scratch folder may hold the only copy of a file.
    is_unsettled_ = true;
    scratch_.suspend_removals();
    clean_up(bins, {});
    try {
      if (settle_failure(count_before)) {
        return clean_up({}, commit.vacated_folders);
      }
    } catch (const Error& error) {
      throw execution_error(fmt::format("{}. {}", failure.what(), error.message()));
    }
    throw;
  }
  if (has_sequel) {
    attempt_sequel();
  }
  clean_up(bins, commit.vacated_folders);
  keep_disk_reserve(warehouse_);
}

void CommitJournal::attempt_sequel() noexcept {
  try {
    recover();
  } catch (const std::exception&) {
    // The commit stands, and no statement reads a table before it has carried the sequel out.
    return;
  }
}

/// Tells whether the commit has taken effect after all: a write may fail after it has reached the disk.
bool CommitJournal::settle_failure(int64_t count_before) {
  bool is_committed = false;
  try {
    store_.read([&](KeyValues& entries) {
      is_committed = CatalogRecords(entries, warehouse_).commit_count() != count_before;
    });
    if (is_committed) {
      recover();
      return true;
    }
  } catch (const Error&) {
    throw execution_error("The statement may have taken effect, as a whole");
  }
  undo_files();
  // This makes the room that dropping the intent may need.
  scratch_.resume_removals();
  try {
    recover();
  } catch (const Error&) {
    // The files are as they were, and the next statement drops the intent.
    return false;
  }
  return false;
}

std::optional<std::string> CommitJournal::intent_owner() {
  std::optional<std::string> owner;
  store_.read([&](KeyValues& entries) {
    if (const auto bytes = entries.get(intent_key)) {
      owner = Record(*bytes).text("statement");
    }
  });
  return owner;
}

std::optional<Intent> CommitJournal::stored_intent() {
  std::optional<Intent> intent;
  store_.read([&](KeyValues& entries) {
    if (const auto bytes = entries.get(intent_key)) {
      intent = Intent::decode(*bytes, warehouse_);
    }
  });
  return intent;
}

bool CommitJournal::intent_is_remote() {
  const std::optional<Intent> intent = stored_intent();
  return intent && intent->is_remote();
}

bool CommitJournal::undo_files() {
  const std::optional<Intent> intent = stored_intent();
  try {
    if (intent) {
      intent->undo();
    }
  } catch (const Error& error) {
    throw execution_error(fmt::format(
        "An unfinished write cannot be undone yet: {}. Its files are kept, and every statement tries again",
        error.message()));
  }
  return intent.has_value();
}

void CommitJournal::recover() {
  if (undo_files() || is_unsettled_) {
    // Counting makes this a write in any case, after which all earlier ones are on disk too.
    const auto drop_intent = [&](KeyValues& entries) {
      CatalogRecords(entries, warehouse_).count_commit();
      entries.erase(intent_key);
    };
    try {
      store_.write(drop_intent);
    } catch (const Error&) {
      spend_disk_reserve(warehouse_);
      store_.write(drop_intent);
    }
  }
  is_unsettled_ = false;
  scratch_.resume_removals();
}

/// Removals are set aside in `bins`: one in the warehouse, and one beside each that a rename cannot take
/// there.
Intent CommitJournal::plan(const Commit& commit, const std::string& name, std::set<std::string>& bins,
                           TrashEntry& trash) {
  Intent intent{.statement_id = name};
  const std::string bin_name = ".hq-removed-" + name;
  const std::string main_bin = child_path(system_folder(warehouse_), bin_name);
  for (const std::string& path : commit.removals) {
    const std::string folder(parent_path(path));
    const bool reaches_main_bin = file_system_for(folder).can_rename(folder, main_bin);
    const std::string& bin = *bins.insert(reaches_main_bin ? main_bin : child_path(folder, bin_name)).first;
    scratch_.make(bin);
    intent.set_aside.push_back({path, child_path(bin, std::to_string(intent.set_aside.size()))});
  }
  std::set<std::string> folders(commit.folders.begin(), commit.folders.end());
  for (const std::string& path : commit.trashed) {
    intent.set_aside.push_back({path, trash.place_for(path)});
    folders.emplace(parent_path(intent.set_aside.back().to));
  }
  for (const Rename& rename : commit.renames) {
    intent.renames.push_back({rename.from, rename.to, modification_time(rename.from)});
  }
  std::set<std::string> new_folders;
  for (const std::string& folder : folders) {
    for (std::string& missing : missing_folders(folder)) {
      new_folders.insert(std::move(missing));
    }
  }
  intent.new_folders.assign(new_folders.begin(), new_folders.end());
  return intent;
}

void CommitJournal::clean_up(const std::set<std::string>& bins,
                             const std::vector<std::string>& vacated_folders) noexcept {
  for (const std::string& bin : bins) {
    scratch_.remove(bin, /*keep_parents=*/true);
  }
  try {
    for (const std::string& folder : vacated_folders) {
      file_system_for(folder).remove_empty_folder(folder);
    }
  } catch (const std::exception&) {
    // The outcome is settled, and an empty folder does no harm.
    return;
  }
}

}  // namespace hq
