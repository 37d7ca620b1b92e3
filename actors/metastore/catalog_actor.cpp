#include "actors/metastore/catalog_actor.hpp"

#include <caf/send.hpp>
#include <caf/typed_response_promise.hpp>
#include <list>
#include <memory>
#include <utility>

#include "actors/metastore/metastore.hpp"

namespace hq {
namespace {

/// A request that needs a lock is put aside, and tried again when locks change hands. What other processes do
/// is looked for on a timer, which sends the null request.
class CatalogServer : public CatalogActor::base {
 public:
  CatalogServer(caf::actor_config& config, std::shared_ptr<Metastore> metastore)
      : CatalogActor::base(config), metastore_(std::move(metastore)) {}

  behavior_type make_behavior() override {
    return {[this](const CatalogRequestPtr& request) {
      Pending pending{request, make_response_promise<Reply>()};
      const uint64_t updates = metastore_->lock_updates();
      if (!request) {
        is_timer_set_ = false;
        metastore_->refresh_locks();
      }
      const bool must_wait = request && !attempt(pending);
      if (!request || updates != metastore_->lock_updates()) {
        waiting_.remove_if([this](Pending& earlier) { return attempt(earlier); });
      }
      if (must_wait) {
        waiting_.push_back(pending);
      }
      set_timer();
      return pending.reply;
    }};
  }

 private:
  using Reply = caf::typed_response_promise<CatalogReplyPtr>;
  struct Pending {
    CatalogRequestPtr request;
    Reply reply;
    RequestWait wait;
  };

  /// Whether it has answered.
  bool attempt(Pending& pending) {
    try {
      std::optional<CatalogReply> reply = metastore_->try_answer(*pending.request, pending.wait);
      if (!reply) {
        return false;
      }
      pending.reply.deliver(std::make_shared<const CatalogReply>(std::move(*reply)));
    } catch (...) {
      pending.reply.deliver(current_error());
    }
    return true;
  }

  void set_timer() {
    using namespace std::chrono_literals;
    if ((waiting_.empty() && !metastore_->owes_release()) || std::exchange(is_timer_set_, true)) {
      return;
    }
    // Most waits are for a commit, and short.
    const bool is_young =
        !waiting_.empty() && std::chrono::steady_clock::now() - waiting_.back().wait.start < 200ms;
    caf::delayed_anon_send(caf::actor_cast<CatalogActor>(this), is_young ? 1ms : 10ms, CatalogRequestPtr());
  }

  std::shared_ptr<Metastore> metastore_;
  std::list<Pending> waiting_;
  bool is_timer_set_ = false;
};

}  // namespace

CatalogActor spawn_catalog(caf::actor_system& system, const std::string& warehouse) {
  // Opened here, so that the caller hears of a failure.
  return system.spawn<CatalogServer, caf::detached>(std::make_shared<Metastore>(warehouse));
}

}  // namespace hq
