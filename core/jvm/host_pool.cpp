#include "core/jvm/host_pool.hpp"

#include <algorithm>
#include <chrono>
#include <list>

#include "core/jvm/installation.hpp"

namespace hq {
namespace {

using PoolClock = std::chrono::steady_clock;

/// A host that is left alone ends by itself after five minutes.
constexpr std::chrono::minutes longest_rest{4};
constexpr size_t most_resting_hosts = 8;
constexpr size_t most_remembered_failures = 32;

struct PooledHost {
  std::string identity;
  std::string statement_id;
  std::shared_ptr<JavaHost> host = std::make_shared<JavaHost>();
  PoolClock::time_point resting_since;
};

class HostPool : public std::enable_shared_from_this<HostPool> {
 public:
  std::shared_ptr<JavaHost> lease(const StatementContext& context) {
    // Declared first, so that these hosts are ended after the lock has been released.
    std::list<PooledHost> ended;
    const std::scoped_lock lock(mutex_);
    if (std::shared_ptr<JavaHost> leased = leases_[context.statement_id].lock()) {
      return leased;
    }
    // A failed call on constants is tried again, which must not cost another time-out.
    if (const auto failed = std::ranges::find(failures_, context.statement_id, &Failed::statement_id);
        failed != failures_.end()) {
      leases_.erase(context.statement_id);
      throw Error(failed->cause);
    }
    while (!resting_.empty() && PoolClock::now() - resting_.back().resting_since > longest_rest) {
      ended.splice(ended.end(), resting_, std::prev(resting_.end()));
    }
    PooledHost pooled = take(context, ended);
    std::shared_ptr<JavaHost> leased(
        pooled.host.get(),
        [pool = shared_from_this(), pooled](JavaHost*) mutable { pool->put_back(std::move(pooled)); });
    leases_[context.statement_id] = leased;
    return leased;
  }

 private:
  struct Failed {
    std::string statement_id;
    Error cause;
  };

  PooledHost take(const StatementContext& context, std::list<PooledHost>& ended) {
    PooledHost pooled{host_identity(context), context.statement_id};
    auto found = std::ranges::find(resting_, context.statement_id, &PooledHost::statement_id);
    if (found == resting_.end()) {
      found = std::ranges::find(resting_, pooled.identity, &PooledHost::identity);
      if (found == resting_.end()) {
        return pooled;
      }
      if (!found->host->is_running()) {
        ended.splice(ended.end(), resting_, found);
        return pooled;
      }
      found->host->begin_statement();
    }
    pooled.host = std::move(found->host);
    resting_.erase(found);
    return pooled;
  }

  void put_back(PooledHost pooled) {
    const std::optional<Error> failure = pooled.host->failure();
    std::list<PooledHost> ended;
    const std::scoped_lock lock(mutex_);
    std::erase_if(leases_, [](const auto& lease) { return lease.second.expired(); });
    if (failure) {
      failures_.push_front({pooled.statement_id, *failure});
      if (failures_.size() > most_remembered_failures) {
        failures_.pop_back();
      }
      return;
    }
    pooled.resting_since = PoolClock::now();
    resting_.push_front(std::move(pooled));
    if (resting_.size() > most_resting_hosts) {
      ended.splice(ended.end(), resting_, std::prev(resting_.end()));
    }
  }

  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<JavaHost>> leases_;
  /// The latest first.
  std::list<PooledHost> resting_;
  std::list<Failed> failures_;
};

}  // namespace

std::shared_ptr<JavaHost> lease_java_host(const StatementContext& context) {
  static const auto pool = std::make_shared<HostPool>();
  return pool->lease(context);
}

}  // namespace hq
