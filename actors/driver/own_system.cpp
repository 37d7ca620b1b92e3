#include "actors/driver/own_system.hpp"

#include <caf/defaults.hpp>
#include <caf/thread_hook.hpp>
#include <future>
#include <mutex>
#include <vector>

#include "actors/driver/session_state.hpp"
#include "core/thread_stacks.hpp"
#include "hq/actors.hpp"

namespace hq {
namespace {

// Busy tasks must leave threads for a short statement's task, and for the actors that compile, schedule and
// cancel.
constexpr size_t spare_threads = 3;

thread_local bool is_actor_thread = false;

class ThreadMarker : public caf::thread_hook {
 public:
  void init(caf::actor_system& /*system*/) override {}
  void thread_started() override { is_actor_thread = true; }
  void thread_terminates() override {}
};

void configure_scheduler(caf::actor_system_config& config, size_t slots) {
  reserve_thread_stacks();
  // Work stealing polls, and so burns CPU while idle.
  config.set("scheduler.policy", caf::atom("sharing"));
  config.set("scheduler.max-threads", slots + spare_threads);
  // An actor yields after each message, or a task that steps itself would keep its thread.
  config.set("scheduler.max-throughput", size_t{1});
}

struct OwnConfig : caf::actor_system_config {
  explicit OwnConfig(size_t slots) {
    configure_scheduler(*this, slots);
    set("logger.file-verbosity", caf::atom("quiet"));
    set("logger.console-verbosity", caf::atom("quiet"));
    add_thread_hook<ThreadMarker>();
  }
};

struct OwnSystem {
  explicit OwnSystem(size_t slots) : config(slots), system(config) {}

  OwnConfig config;
  caf::actor_system system;
};

/// The end of the process waits for these.
struct LateEndings {
  std::mutex mutex;
  std::vector<std::future<void>> all;
};

void end_system(OwnSystem* own) {
  if (!is_actor_thread) {
    delete own;
    return;
  }
  static LateEndings endings;
  const std::scoped_lock lock(endings.mutex);
  std::erase_if(endings.all, [](const std::future<void>& ending) {
    return ending.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  });
  endings.all.push_back(std::async(std::launch::async, [own] { delete own; }));
}

}  // namespace

std::shared_ptr<caf::actor_system> start_own_system(size_t slots) {
  const std::shared_ptr<OwnSystem> own(new OwnSystem(slots), end_system);
  return {own, &own->system};
}

size_t most_slots_in(const caf::actor_system& system) {
  const size_t threads =
      caf::get_or(system.config(), "scheduler.max-threads", caf::defaults::scheduler::max_threads);
  return threads > spare_threads ? threads - spare_threads : 1;
}

void configure_for_engine(caf::actor_system_config& config, const EngineOptions& options) {
  configure_scheduler(config, make_engine_state(options.warehouse, options.settings, SIZE_MAX)->slots);
}

}  // namespace hq
