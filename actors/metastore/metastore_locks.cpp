#include <fmt/core.h>

#include <algorithm>

#include "actors/metastore/metastore.hpp"

// The requests that take and release locks, and the waiting that they need.
namespace hq {
namespace {

/// A commit or a listing is over in a moment, so even a session that wants no waiting gives it this long.
constexpr int64_t least_turn_seconds = 10;
/// A cycle may dissolve by itself, if it leads through a query whose last rows are just being fetched.
constexpr int64_t deadlock_check_seconds = 2;

/// Whether a request needs neither the catalog's records nor files.
bool stays_in_memory(const CatalogRequest& request) {
  return std::holds_alternative<request::ReleaseLocks>(request.body) ||
         std::holds_alternative<request::EndSession>(request.body) ||
         std::holds_alternative<request::EndCommit>(request.body);
}

}  // namespace

/// Whether the request can be handled now.
bool Metastore::admit(const CatalogRequest& request, RequestWait& wait) {
  const auto* take = std::get_if<request::TakeLocks>(&request.body);
  const bool commits = std::holds_alternative<request::BeginCommit>(request.body);
  if (locks_ && take == nullptr && !commits) {
    return true;
  }
  try {
    const bool is_admitted = commits  ? try_commit(request, wait)
                             : locks_ ? try_locks(*take, request, wait)
                                      : admit_reader(request);
    if (!is_admitted) {
      check_patience(*request.context, wait);
    }
    return is_admitted;
  } catch (...) {
    release_locks(request.statement_id);
    throw;
  }
}

/// In a read-only warehouse nothing can be queued. Sharing the write lock keeps all commits out instead.
bool Metastore::admit_reader(const CatalogRequest& request) {
  if (stays_in_memory(request)) {
    return true;
  }
  if (!write_lock_) {
    write_lock_ = FileLock::try_share(lock_path_);
    if (!write_lock_) {
      return false;
    }
    check_format();
  }
  if (std::holds_alternative<request::TakeLocks>(request.body)) {
    if (journal_.intent_owner()) {
      throw execution_error(fmt::format(
          "The warehouse {} holds an unfinished write. It is undone when a user who may write there opens it",
          warehouse_));
    }
    write_lock_users_.insert(request.statement_id);
  }
  return true;
}

bool Metastore::try_locks(const request::TakeLocks& take, const CatalogRequest& from, RequestWait& wait) {
  if (!std::exchange(wait.has_asked, true)) {
    wait.kept_its_locks = locks_->ask(*from.context, take.locks);
  }
  if (locks_->is_waiting(from.statement_id)) {
    return false;
  }
  // A live commit is of other tables. An interrupted one may have left these half changed.
  const std::optional<std::string> writer = journal_.intent_owner();
  if (writer && !locks_->is_committing(*writer)) {
    locks_->refresh();
    return locks_->is_committing(*writer) || recover_if_unlocked();
  }
  return true;
}

bool Metastore::try_commit(const CatalogRequest& from, RequestWait& wait) {
  if (!std::exchange(wait.has_asked, true)) {
    writable_locks().ask_for_commit(*from.context);
  }
  if (locks_->is_waiting(from.statement_id)) {
    return false;
  }
  std::optional<FileLock> lock = FileLock::try_take(lock_path_);
  if (!lock) {
    return false;
  }
  // In this order, since removing leftovers makes room on a full disk.
  journal_.undo_files();
  remove_leftovers();
  journal_.recover();
  write_lock_ = std::move(lock);
  write_lock_users_.insert(from.statement_id);
  return true;
}

void Metastore::check_patience(const StatementContext& context, RequestWait& wait) {
  context.throw_if_cancelled();
  const int64_t waited =
      std::chrono::duration_cast<std::chrono::seconds>(std::chrono::steady_clock::now() - wait.start).count();
  if (locks_ && waited / deadlock_check_seconds > wait.deadlock_checks) {
    wait.deadlock_checks = waited / deadlock_check_seconds;
    locks_->break_deadlock(context);
  }
  if (waited < context.settings.integer("hq.lock.wait.seconds")) {
    return;
  }
  const auto is_long_wait = [&](const LockClaim& claim) {
    return !claim.granted && claim.kind != LockClaim::Kind::turn &&
           claim.statement_id == context.statement_id;
  };
  if (waited < least_turn_seconds && !(locks_ && std::ranges::any_of(locks_->queue(), is_long_wait))) {
    return;
  }
  std::string obstacle = locks_ ? describe_wait(locks_->queue(), context.statement_id) : "";
  if (obstacle.empty()) {
    obstacle = fmt::format("{} is held by a process that {}", lock_path_,
                           locks_ ? "recovers the warehouse, or may only read it" : "commits");
  }
  throw execution_error(fmt::format("No lock after {} s (hq.lock.wait.seconds): {}", waited, obstacle));
}

void Metastore::release_locks(const std::string& statement_id) {
  write_lock_users_.erase(statement_id);
  if (write_lock_users_.empty()) {
    write_lock_.reset();
  }
  if (locks_) {
    locks_->release([statement_id](const LockClaim& claim) {
      return claim.kind != LockClaim::Kind::session && claim.statement_id == statement_id;
    });
  }
}

void Metastore::refresh_locks() noexcept {
  try {
    if (locks_) {
      locks_->refresh();
    }
  } catch (const std::exception&) {
    return;
  }
}

LockManager& Metastore::writable_locks() {
  if (!locks_) {
    throw execution_error(fmt::format("The warehouse {} is read-only for this process", warehouse_));
  }
  return *locks_;
}

CatalogReply Metastore::handle(const request::CommitCount&, const CatalogRequest&) {
  CatalogReply reply;
  read([&](CatalogRecords& records) { reply.commit_count = records.commit_count(); });
  return reply;
}

CatalogReply Metastore::handle(const request::TakeLocks& take, const CatalogRequest&) {
  CatalogReply reply;
  read([&](CatalogRecords& records) {
    reply.commit_count = records.commit_count();
    reply.is_stale = take.compiled_at && std::ranges::any_of(take.locks, [&](const TableLock& lock) {
                       return lock.mode != LockMode::read && records.has_changed(lock, *take.compiled_at);
                     });
  });
  return reply;
}

CatalogReply Metastore::handle(const request::ReleaseLocks& release, const CatalogRequest& from) {
  if (!release.only_listing) {
    release_locks(from.statement_id);
  } else if (locks_) {
    locks_->release([statement_id = from.statement_id](const LockClaim& claim) {
      return claim.kind == LockClaim::Kind::turn && claim.statement_id == statement_id;
    });
  }
  return {};
}

CatalogReply Metastore::handle(const request::KeepLocks&, const CatalogRequest& from) {
  writable_locks().keep(from.statement_id);
  return {};
}

CatalogReply Metastore::handle(const request::DropKeptLock& drop, const CatalogRequest& from) {
  const auto is_named = [session_id = from.session_id, path = drop.path](const LockClaim& claim) {
    return claim.kind == LockClaim::Kind::session && claim.session_id == session_id &&
           claim.locks.front().path == path;
  };
  if (std::ranges::none_of(writable_locks().queue(), is_named)) {
    throw execution_error(fmt::format("{} is not locked by this session", TableLock{drop.path}.name()));
  }
  locks_->release(is_named);
  return {};
}

CatalogReply Metastore::handle(const request::LockClaims&, const CatalogRequest&) {
  writable_locks().refresh();
  return {.claims = {locks_->queue().begin(), locks_->queue().end()}};
}

/// `admit` has done it all.
CatalogReply Metastore::handle(const request::BeginCommit&, const CatalogRequest&) {
  return {};
}

CatalogReply Metastore::handle(const request::EndCommit&, const CatalogRequest& from) {
  if (locks_ && write_lock_users_.erase(from.statement_id) > 0) {
    write_lock_.reset();
    locks_->release([statement_id = from.statement_id](const LockClaim& claim) {
      return claim.kind >= LockClaim::Kind::upgrade && claim.statement_id == statement_id;
    });
  }
  return {};
}

}  // namespace hq
