#include <fmt/chrono.h>

#include "actors/messages/catalog_requests.hpp"
#include "actors/tasks/ddl/operations.hpp"

namespace hq {

/// The driver has taken the lock, as it takes those of any statement.
void execute(const ddl::KeepLock&, DdlRun& run) {
  run.catalog.ask({request::KeepLocks{}});
}

void execute(const ddl::Unlock& unlock, DdlRun& run) {
  run.catalog.ask({request::DropKeptLock{unlock.lock.path}});
}

void execute(const ddl::ShowLocks& show, DdlRun& run) {
  const auto reply = run.catalog.ask({request::LockClaims{}});
  for (const LockClaim& claim : reply->claims) {
    if (claim.kind == LockClaim::Kind::turn || (!claim.granted && !show.extended)) {
      continue;
    }
    for (const TableLock& lock : claim.locks) {
      if (!lock.overlaps(show.scope) || (lock.is_private() && claim.session_id != run.context.session_id)) {
        continue;
      }
      std::vector<std::string> row = {lock.name(), std::string(lock_mode_name(lock.mode))};
      if (show.extended) {
        row.insert(row.end(), {claim.granted ? "ACQUIRED" : "WAITING",
                               claim.kind == LockClaim::Kind::session ? "EXPLICIT" : "IMPLICIT", claim.user,
                               std::to_string(claim.process), claim.session_id, claim.statement_id,
                               fmt::format("{:%Y-%m-%d %H:%M:%S} UTC", fmt::gmtime(claim.since))});
      }
      run.rows.push_back(std::move(row));
    }
  }
}

}  // namespace hq
