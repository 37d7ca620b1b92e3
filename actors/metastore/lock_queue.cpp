#include "actors/metastore/lock_queue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <unordered_set>

namespace hq {
namespace {

using Kind = LockClaim::Kind;

bool locks_conflict(const TableLock& a, const TableLock& b) {
  using enum LockMode;
  const LockMode weaker = std::min(a.mode, b.mode);
  const LockMode stronger = std::max(a.mode, b.mode);
  if (stronger >= listing) {
    // Commits go one at a time, whatever their tables.
    return weaker == commit || (weaker == listing && stronger == commit && a.overlaps(b));
  }
  const bool compatible =
      weaker == read ? stronger != exclusive : weaker == stronger && (weaker == shared || weaker == append);
  return !compatible && a.overlaps(b);
}

/// The first lock of `holder` that is in the way of `waiter`.
const TableLock* lock_in_the_way(const LockClaim& waiter, const LockClaim& holder) {
  if ((waiter.kind == Kind::turn) != (holder.kind == Kind::turn)) {
    return nullptr;
  }
  for (const TableLock& held : holder.locks) {
    if (std::ranges::any_of(waiter.locks,
                            [&](const TableLock& lock) { return locks_conflict(lock, held); })) {
      const bool is_kept = waiter.kind == Kind::session || holder.kind == Kind::session;
      const bool is_own =
          waiter.statement_id == holder.statement_id || (is_kept && waiter.session_id == holder.session_id);
      return is_own ? nullptr : &held;
    }
  }
  return nullptr;
}

/// Finds what keeps a claim from being granted.
class Obstacles {
 public:
  explicit Obstacles(const LockQueue& queue) : queue_(queue) {
    for (const LockClaim& claim : queue) {
      if (claim.kind != Kind::turn) {
        claim.granted ? holding_sessions_.insert(claim.session_id)
                      : waiting_statements_.insert(claim.statement_id);
      }
    }
  }

  /// A turn comes only after the statement's other locks, and until then holds up nobody.
  bool is_dormant(const LockClaim& claim) const {
    return claim.kind == Kind::turn && waiting_statements_.contains(claim.statement_id);
  }

  void note_granted(const LockClaim& claim) { waiting_statements_.erase(claim.statement_id); }

  /// A holder, or an earlier claim that waits; null if there is none.
  const LockClaim* first_of(const LockClaim& waiter) const {
    bool queues = waiter.kind == Kind::turn || !holding_sessions_.contains(waiter.session_id);
    for (const LockClaim& other : queue_) {
      if (&other == &waiter) {
        queues = false;
      } else if ((other.granted || queues) && claims_conflict(waiter, other) &&
                 (other.granted || !is_dormant(other))) {
        return &other;
      }
    }
    return nullptr;
  }

 private:
  const LockQueue& queue_;
  std::unordered_set<std::string_view> holding_sessions_;
  std::unordered_set<std::string_view> waiting_statements_;
};

std::string_view origin_of(const LockClaim& holder, const LockClaim& waiter) {
  if (holder.kind == Kind::session) {
    return "taken by LOCK";
  }
  return holder.session_id == waiter.session_id
             ? "for an earlier query of this session, whose rows have not all been fetched"
             : "for a running statement";
}

}  // namespace

bool claims_conflict(const LockClaim& a, const LockClaim& b) {
  return lock_in_the_way(a, b) != nullptr;
}

bool grant_claims(LockQueue& queue) {
  if (std::ranges::all_of(queue, &LockClaim::granted)) {
    return false;
  }
  Obstacles obstacles(queue);
  bool any = false;
  for (LockClaim& claim : queue) {
    if (!claim.granted && !obstacles.is_dormant(claim) && obstacles.first_of(claim) == nullptr) {
      claim.granted = true;
      obstacles.note_granted(claim);
      any = true;
    }
  }
  return any;
}

// Only holders count: whoever queues behind another waiter holds nothing, and so is in no cycle.
bool is_deadlocked(const LockQueue& queue, const std::string& session_id) {
  std::unordered_set<std::string_view> reached;
  std::vector<std::string_view> unvisited = {session_id};
  while (!unvisited.empty() && !reached.contains(session_id)) {
    const std::string_view session = unvisited.back();
    unvisited.pop_back();
    for (const LockClaim& waiter : queue) {
      if (waiter.granted || waiter.kind == Kind::turn || waiter.session_id != session) {
        continue;
      }
      for (const LockClaim& holder : queue) {
        if (holder.granted && claims_conflict(waiter, holder) && reached.insert(holder.session_id).second) {
          unvisited.push_back(holder.session_id);
        }
      }
    }
  }
  return reached.contains(session_id);
}

std::string describe_wait(const LockQueue& queue, const std::string& statement_id) {
  const auto first = std::ranges::find_if(
      queue, [&](const LockClaim& claim) { return !claim.granted && claim.statement_id == statement_id; });
  if (first == queue.end()) {
    return "";
  }
  const Obstacles obstacles(queue);
  const LockClaim* waiter = &*first;
  const LockClaim* holder = obstacles.first_of(*waiter);
  while (holder != nullptr && !holder->granted) {
    waiter = holder;
    holder = obstacles.first_of(*waiter);
  }
  if (holder == nullptr) {
    return "";
  }
  const TableLock& lock = *lock_in_the_way(*waiter, *holder);
  const std::string between =
      waiter == &*first ? "" : fmt::format(". A statement of user {} waits for it first", waiter->user);
  return fmt::format("{} is locked {} by user {} in process {} (session {}), {}, since {} s ago{}",
                     lock.name(), lock_mode_name(lock.mode), holder->user, holder->process,
                     holder->session_id, origin_of(*holder, *first), std::time(nullptr) - holder->since,
                     between);
}

}  // namespace hq
