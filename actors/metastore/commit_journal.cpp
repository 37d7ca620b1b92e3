#include "actors/metastore/commit_journal.hpp"

#include <fmt/core.h>

#include <optional>
#include <utility>

#include "actors/messages/location.hpp"
#include "serde/file_system.hpp"

namespace hq {
namespace {

constexpr const char* intent_key = "intent";

}  // namespace

CommitJournal::CommitJournal(std::string warehouse, LmdbStore& store, ScratchFolders& scratch)
    : warehouse_(std::move(warehouse)), store_(store), scratch_(scratch) {}

void CommitJournal::commit(const Commit& commit, const std::string& name,
                           const std::function<void(KeyValues&)>& change_records) {
  std::set<std::string> bins;
  Intent intent;
  // New folders alone need no stored intent: should they stay after a crash, they are empty.
  const bool moves_files = !commit.removals.empty() || !commit.renames.empty();
  try {
    intent = plan(commit, name, bins);
    if (moves_files) {
      const std::string bytes = intent.encode(warehouse_);
      store_.write([&](KeyValues& entries) { entries.put(intent_key, bytes); });
    }
    intent.apply();
    store_.write([&](KeyValues& entries) {
      change_records(entries);
      entries.erase(intent_key);
    });
  } catch (...) {
    // If undoing fails too, the bins stay for whoever recovers next.
    if (moves_files) {
      recover();
    } else {
      intent.undo();
    }
    clean_up(bins, {});
    throw;
  }
  clean_up(bins, commit.vacated_folders);
}

bool CommitJournal::has_intent() {
  bool found = false;
  store_.read([&](KeyValues& entries) { found = entries.get(intent_key).has_value(); });
  return found;
}

void CommitJournal::recover() {
  std::optional<Intent> intent;
  store_.read([&](KeyValues& entries) {
    if (const auto bytes = entries.get(intent_key)) {
      intent = Intent::decode(*bytes, warehouse_);
    }
  });
  if (!intent) {
    return;
  }
  try {
    intent->undo();
  } catch (const Error& error) {
    throw execution_error(fmt::format(
        "An unfinished write cannot be undone yet: {}. Its files are kept, and every statement tries again",
        error.message()));
  }
  store_.write([](KeyValues& entries) { entries.erase(intent_key); });
}

/// Removals are set aside in `bins`: one in the warehouse, and one beside each that a rename cannot take
/// there.
Intent CommitJournal::plan(const Commit& commit, const std::string& name, std::set<std::string>& bins) {
  Intent intent{.renames = commit.renames};
  const std::string bin_name = ".hq-removed-" + name;
  const std::string main_bin = child_path(system_folder(warehouse_), bin_name);
  for (const std::string& path : commit.removals) {
    const std::string folder(parent_path(path));
    const bool reaches_main_bin = file_system_for(folder).can_rename(folder, main_bin);
    const std::string& bin = *bins.insert(reaches_main_bin ? main_bin : child_path(folder, bin_name)).first;
    scratch_.make(bin);
    intent.set_aside.push_back({path, child_path(bin, std::to_string(intent.set_aside.size()))});
  }
  std::set<std::string> new_folders;
  for (const std::string& folder : commit.folders) {
    for (std::string& missing : missing_folders(folder)) {
      new_folders.insert(std::move(missing));
    }
  }
  intent.new_folders.assign(new_folders.begin(), new_folders.end());
  return intent;
}

void CommitJournal::clean_up(const std::set<std::string>& bins,
                             const std::vector<std::string>& vacated_folders) noexcept {
  try {
    for (const std::string& bin : bins) {
      scratch_.remove(bin, /*keep_parents=*/true);
    }
    for (const std::string& folder : vacated_folders) {
      file_system_for(folder).remove_empty_folder(folder);
    }
  } catch (const std::exception&) {
    // The outcome is settled. A bin stays noted, so a later process removes it.
    return;
  }
}

}  // namespace hq
