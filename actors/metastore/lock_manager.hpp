#pragma once

#include <functional>
#include <string>
#include <unordered_set>
#include <vector>

#include "actors/metastore/lock_file.hpp"

namespace hq {

/// The claims of one catalog's statements and sessions. No call waits for a lock: the caller asks, and then
/// calls `refresh` and `is_waiting` from time to time.
///
/// Statements cannot deadlock. Each asks for all its locks at once while it holds none. Before its commit it
/// gives up its read locks, and then waits only for readers, which wait for nothing.
class LockManager {
 public:
  explicit LockManager(const std::string& path) : file_(path) {}

  /// Asks for locks in the place of those that the statement holds. True if it has got them without letting
  /// go, and they name no further table: no commit can then have come in between.
  bool ask(const StatementContext& context, const std::vector<TableLock>& locks);
  /// Makes what the statement rewrites exclusive, and asks for the turn to commit.
  void ask_for_commit(const StatementContext& context);
  /// Hands the statement's locks to its session.
  void keep(const std::string& statement_id);

  /// Drops those of this catalog's claims that `chosen` picks. If that fails, it is done with the next
  /// change.
  void release(std::function<bool(const LockClaim&)> chosen) noexcept;
  bool owes_release() const { return !owed_releases_.empty(); }
  /// Throws, having dropped the statement's claims, if its session is in a deadlock.
  void break_deadlock(const StatementContext& context);

  /// Takes in what other processes have done.
  void refresh();
  bool is_waiting(const std::string& statement_id) const { return waiting_.contains(statement_id); }
  /// Whether the statement, of any process, has the turn to commit.
  bool is_committing(const std::string& statement_id) const;
  const LockQueue& queue() const { return file_.queue(); }
  /// Grows with each look at the file.
  uint64_t updates() const { return updates_; }

 private:
  void update(const std::function<bool(LockQueue&)>& change);
  QueuedClaim claim_of(const StatementContext& context, LockClaim::Kind kind) const;

  LockFile file_;
  std::vector<std::function<bool(const LockClaim&)>> owed_releases_;
  /// This catalog's statements that have a claim which is not granted.
  std::unordered_set<std::string> waiting_;
  uint64_t updates_ = 0;
  /// Whether the last update failed, so that `queue` may differ from the file.
  bool is_in_doubt_ = false;
};

}  // namespace hq
