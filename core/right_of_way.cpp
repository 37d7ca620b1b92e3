#include "core/right_of_way.hpp"

#include <atomic>
#include <chrono>
#include <functional>
#include <thread>

namespace hq {
namespace {

using Clock = std::chrono::steady_clock;

/// It outlasts a short statement, since its reader must wake too.
constexpr std::chrono::milliseconds right_of_way_time{5};
/// The longest that a woken thread should wait behind a task.
constexpr std::chrono::microseconds time_between_naps{300};
/// Any sleep hands the core over, which `sched_yield` often does not. Linux adds some 50 microseconds.
constexpr std::chrono::microseconds nap_time{1};

// Of the latest submission. A task that sees only one of the two updated takes a nap too many or too few.
std::atomic<size_t> holder_hash = 0;
std::atomic<Clock::time_point> held_until;

}  // namespace

void take_right_of_way(std::string_view statement_id) {
  holder_hash = std::hash<std::string_view>()(statement_id);
  held_until = Clock::now() + right_of_way_time;
}

void give_way(std::string_view statement_id) {
  thread_local Clock::time_point next_nap;
  const Clock::time_point now = Clock::now();
  if (now >= next_nap && now < held_until.load() &&
      holder_hash != std::hash<std::string_view>()(statement_id)) {
    std::this_thread::sleep_for(nap_time);
    next_nap = Clock::now() + time_between_naps;
  }
}

}  // namespace hq
