#include "actors/metastore/lock_manager.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <set>
#include <utility>

namespace hq {
namespace {

QueuedClaim* find_claim(LockQueue& queue, const std::string& statement_id, LockClaim::Kind kind) {
  const auto found = std::ranges::find_if(queue, [&](const LockClaim& claim) {
    return claim.kind == kind && claim.statement_id == statement_id;
  });
  return found == queue.end() ? nullptr : &*found;
}

void drop_claims_of(LockQueue& queue, const std::string& statement_id) {
  std::erase_if(queue, [&](const LockClaim& claim) {
    return claim.kind != LockClaim::Kind::session && claim.statement_id == statement_id;
  });
}

/// The tables that a claim keeps from changing under its statement. A read lock does not.
std::set<std::string_view> tables_held_still(const LockClaim* claim) {
  std::set<std::string_view> tables;
  for (const TableLock& lock : claim != nullptr ? std::span(claim->locks) : std::span<const TableLock>()) {
    if (lock.mode != LockMode::read) {
      tables.insert(lock.table_path());
    }
  }
  return tables;
}

/// Gives a statement that holds locks those of `wanted`, if that needs no wait and no further table.
bool exchange_in_place(LockQueue& queue, const QueuedClaim& wanted, const QueuedClaim& listing) {
  QueuedClaim* held = find_claim(queue, wanted.statement_id, LockClaim::Kind::statement);
  const QueuedClaim* held_listing = find_claim(queue, wanted.statement_id, LockClaim::Kind::turn);
  const auto is_in_the_way = [&](const LockClaim& other) {
    return other.granted && claims_conflict(wanted, other);
  };
  if (held == nullptr || !std::ranges::includes(tables_held_still(held), tables_held_still(&wanted)) ||
      !std::ranges::includes(tables_held_still(held_listing), tables_held_still(&listing)) ||
      std::ranges::any_of(queue, is_in_the_way)) {
    return false;
  }
  held->locks = wanted.locks;
  held->encoded.clear();
  return true;
}

}  // namespace

bool LockManager::ask(const StatementContext& context, const std::vector<TableLock>& locks) {
  QueuedClaim wanted = claim_of(context, LockClaim::Kind::statement);
  QueuedClaim listing = claim_of(context, LockClaim::Kind::turn);
  for (const TableLock& lock : locks) {
    (lock.mode == LockMode::listing ? listing : wanted).locks.push_back(lock);
  }
  bool in_place = false;
  update([&](LockQueue& queue) {
    in_place = exchange_in_place(queue, wanted, listing);
    if (!in_place) {
      drop_claims_of(queue, context.statement_id);
      queue.push_back(std::move(wanted));
      if (!listing.locks.empty()) {
        queue.push_back(std::move(listing));
      }
    }
    return true;
  });
  return in_place;
}

void LockManager::ask_for_commit(const StatementContext& context) {
  update([&](LockQueue& queue) {
    std::erase_if(queue, [&](const LockClaim& claim) {
      return claim.kind >= LockClaim::Kind::upgrade && claim.statement_id == context.statement_id;
    });
    QueuedClaim upgrade = claim_of(context, LockClaim::Kind::upgrade);
    QueuedClaim turn = claim_of(context, LockClaim::Kind::turn);
    if (QueuedClaim* held = find_claim(queue, context.statement_id, LockClaim::Kind::statement)) {
      std::erase_if(held->locks, [](const TableLock& lock) { return lock.mode == LockMode::read; });
      held->encoded.clear();
      for (const TableLock& lock : held->locks) {
        if (lock.mode == LockMode::rewrite) {
          upgrade.locks.push_back({lock.path, LockMode::exclusive});
        }
      }
      for (const std::string_view table : tables_held_still(held)) {
        turn.locks.push_back({std::string(table), LockMode::commit});
      }
    }
    if (turn.locks.empty()) {
      // Nothing tells what such a commit changes.
      turn.locks.push_back({"", LockMode::commit});
    }
    if (!upgrade.locks.empty()) {
      queue.push_back(std::move(upgrade));
    }
    queue.push_back(std::move(turn));
    return true;
  });
}

void LockManager::keep(const std::string& statement_id) {
  update([&](LockQueue& queue) {
    QueuedClaim* held = find_claim(queue, statement_id, LockClaim::Kind::statement);
    if (held == nullptr) {
      throw internal_error("LOCK holds no lock");
    }
    held->kind = LockClaim::Kind::session;
    held->encoded.clear();
    // Locking the same again changes the mode.
    const LockClaim kept = *held;
    std::erase_if(queue, [&](const LockClaim& claim) {
      return claim.kind == LockClaim::Kind::session && claim.session_id == kept.session_id &&
             claim.statement_id != statement_id && claim.locks.front().path == kept.locks.front().path;
    });
    return true;
  });
}

void LockManager::release(std::function<bool(const LockClaim&)> chosen) noexcept {
  const auto is_chosen = [&](const QueuedClaim& claim) {
    return claim.owner == file_.owner() && chosen(claim);
  };
  if (is_in_doubt_ || std::ranges::any_of(queue(), is_chosen)) {
    try {
      owed_releases_.push_back(std::move(chosen));
      refresh();
    } catch (const std::exception&) {
      return;
    }
  }
}

void LockManager::break_deadlock(const StatementContext& context) {
  std::string wait;
  // In one step, so that only one statement of the cycle fails.
  update([&](LockQueue& queue) {
    if (is_deadlocked(queue, context.session_id)) {
      wait = describe_wait(queue, context.statement_id);
    }
    if (!wait.empty()) {
      drop_claims_of(queue, context.statement_id);
    }
    return !wait.empty();
  });
  if (!wait.empty()) {
    throw execution_error(fmt::format("Waiting for a lock would be a deadlock: {}", wait));
  }
}

void LockManager::refresh() {
  update([](LockQueue&) { return false; });
}

bool LockManager::is_committing(const std::string& statement_id) const {
  return std::ranges::any_of(queue(), [&](const LockClaim& claim) {
    return claim.granted && claim.kind == LockClaim::Kind::turn && claim.statement_id == statement_id &&
           claim.locks.front().mode == LockMode::commit;
  });
}

void LockManager::update(const std::function<bool(LockQueue&)>& change) {
  ++updates_;
  is_in_doubt_ = true;
  file_.update([&](LockQueue& queue) {
    const size_t released = std::erase_if(queue, [&](const QueuedClaim& claim) {
      return claim.owner == file_.owner() &&
             std::ranges::any_of(owed_releases_, [&](const auto& chosen) { return chosen(claim); });
    });
    return change(queue) || released > 0;
  });
  is_in_doubt_ = false;
  owed_releases_.clear();
  waiting_.clear();
  for (const QueuedClaim& claim : queue()) {
    if (!claim.granted && claim.owner == file_.owner()) {
      waiting_.insert(claim.statement_id);
    }
  }
}

QueuedClaim LockManager::claim_of(const StatementContext& context, LockClaim::Kind kind) const {
  return {{.kind = kind,
           .user = context.user,
           .session_id = context.session_id,
           .statement_id = context.statement_id,
           .process = getpid(),
           .since = std::time(nullptr)},
          file_.owner()};
}

}  // namespace hq
