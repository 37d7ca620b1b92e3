#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "actors/messages/locks.hpp"

namespace hq {

struct QueuedClaim : LockClaim {
  /// The `LockFile` that made it.
  int64_t owner = 0;
  /// All but `granted`, as the lock file holds it. Whoever changes the claim clears this.
  std::string encoded;
};

/// The claims on a warehouse, in the order of asking.
using LockQueue = std::vector<QueuedClaim>;

/// Whether both cannot be granted at once. A statement never conflicts with itself, or with what its session
/// has taken by LOCK.
bool claims_conflict(const LockClaim& a, const LockClaim& b);

/// Grants what can be granted, and tells whether there was any. First come, first served, so that nobody
/// starves; but a session that holds locks passes those who wait, since they may be waiting for it.
bool grant_claims(LockQueue& queue);

/// Whether the session waits for one that waits for it, directly or through others.
bool is_deadlocked(const LockQueue& queue, const std::string& session_id);

/// For a message: what the statement waits for, and who holds it. Empty if it does not wait.
std::string describe_wait(const LockQueue& queue, const std::string& statement_id);

}  // namespace hq
