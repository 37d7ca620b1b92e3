#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "core/memory_budget.hpp"
#include "core/settings.hpp"
#include "core/type.hpp"
#include "core/warnings.hpp"

namespace hq {

struct StageProfile;

/// The stages of a job as they stand. Thread-safe. It outlives the job, and must not hold the context.
class ProfileSource {
 public:
  virtual ~ProfileSource() = default;
  virtual std::vector<StageProfile> stages() const = 0;
};

/// How far a statement has come. Totals grow as stages start.
struct Progress {
  std::atomic<uint32_t> stages = 0;
  std::atomic<uint32_t> finished_stages = 0;
  std::atomic<uint64_t> splits = 0;
  std::atomic<uint64_t> finished_splits = 0;
  /// While the scheduler has no room for the statement.
  std::atomic<bool> queued = false;

  void set_profile(std::shared_ptr<const ProfileSource> profile) {
    const std::scoped_lock lock(mutex_);
    profile_ = std::move(profile);
  }
  /// Null until the job starts.
  std::shared_ptr<const ProfileSource> profile() const {
    const std::scoped_lock lock(mutex_);
    return profile_;
  }

 private:
  mutable std::mutex mutex_;
  std::shared_ptr<const ProfileSource> profile_;
};

/// What every actor knows of the statement that it works on. The `mutable` members are thread-safe,
/// and the others never change.
struct StatementContext {
  /// Unique among the sessions of all processes that share a warehouse, and safe in a file name.
  std::string session_id;
  /// Unique likewise.
  std::string statement_id;
  std::string text;
  std::string user;
  /// Whether privileges and the guard on the host apply to the user.
  bool remote = false;
  /// The one that SET ROLE chose; if empty, all of the user's.
  std::string role;
  std::string database = "default";
  /// An absolute path.
  std::string warehouse;
  /// What relative local paths start from; if empty, the process's own.
  std::string working_directory;
  /// For `${env:...}` and the programs that the statement starts; if null, the process's own.
  std::shared_ptr<const Settings::Map> environment;
  Settings settings;
  /// Paths of the files that `ADD FILE` named.
  std::vector<std::string> added_files;
  /// The Java jars that `ADD JAR` named: absolute paths, or URIs that hq cannot fetch.
  std::vector<std::string> added_jars;
  /// Nanoseconds since 1970 in UTC.
  Int128 start_time = 0;
  size_t batch_rows = 2048;
  /// How many tasks run at once.
  size_t slots = 1;
  std::shared_ptr<MemoryBudget> memory = std::make_shared<MemoryBudget>(SIZE_MAX);

  mutable Warnings warnings;
  mutable Progress progress;
  mutable std::atomic<bool> cancelled = false;

  void throw_if_cancelled() const {
    if (cancelled.load(std::memory_order_relaxed)) {
      throw cancelled_error();
    }
  }
};

using ContextPtr = std::shared_ptr<const StatementContext>;

}  // namespace hq
