#include "actors/scheduler/scheduler_actor.hpp"

#include <algorithm>
#include <caf/typed_response_promise.hpp>
#include <chrono>
#include <list>
#include <unordered_map>
#include <utility>

#include "actors/scheduler/admission.hpp"
#include "actors/scheduler/job_run.hpp"

namespace hq {
namespace {

using Clock = std::chrono::steady_clock;

/// A statement goes to the back of the line after this much work, in one step or in many.
constexpr std::chrono::milliseconds turn_time{20};
/// A statement is young until it has had this much.
constexpr std::chrono::milliseconds youth_time{50};
/// A step this long may never end: it is in a cross join, say, or waits for a user's program.
constexpr std::chrono::milliseconds overdue_time{100};

class Scheduler : public SchedulerActor::base {
 public:
  Scheduler(caf::actor_config& config, size_t slots, TaskLauncher launcher,
            std::shared_ptr<std::atomic<size_t>> busy_slots)
      : SchedulerActor::base(config),
        slots_(slots),
        launcher_(std::move(launcher)),
        busy_slots_(std::move(busy_slots)) {}

  behavior_type make_behavior() override {
    return {
        [this](const TaskDagPtr& dag, const ContextPtr& context) {
          auto reply = make_response_promise<Reply>();
          queued_.push_back({dag, context, reply});
          if (!holds_rows(*dag)) {
            start(std::prev(queued_.end()));
          } else if (context->cancelled) {
            drop_cancelled();
          } else {
            context->progress.queued = true;
          }
          carry_on();
          return reply;
        },
        [this](CancelAtom) {
          is_alarm_set_ = false;
          drop_cancelled();
          carry_on();
        },
    };
  }

 private:
  using Reply = caf::typed_response_promise<OutcomePtr, FetchActor>;
  struct Statement {
    TaskDagPtr dag;
    ContextPtr context;
    Reply reply;
    /// Nothing while it is queued.
    std::optional<JobRun> run;
    std::unordered_map<const Task*, TaskActor> actors;
    size_t slots = 0;
    /// Tasks that wait for other statements, and hold no slot.
    size_t waiting_tasks = 0;
    Clock::duration worked{};
    Clock::duration worked_this_turn{};
    bool is_alone = false;

    bool is_young() const { return worked < youth_time; }
    bool wants_slot() const { return run->has_runnable() && slots < context->slots; }
    MemoryClaim claim() const { return {context->memory.get(), is_alone, is_young()}; }
  };
  using Place = std::list<Statement>::iterator;
  using StepStart = std::list<Clock::time_point>::iterator;

  void carry_on() {
    admit();
    fill_slots();
    pass_overdue_steps();
  }

  void drop_cancelled() {
    for (auto statement = queued_.begin(); statement != queued_.end();) {
      if (statement->context->cancelled) {
        statement->reply.deliver(as_reply(cancelled_error()));
        statement = queued_.erase(statement);
      } else {
        ++statement;
      }
    }
  }

  /// A statement that waits for another is left out: that one may stand in the queue.
  std::vector<MemoryClaim> claims() const {
    std::vector<MemoryClaim> claims;
    for (const Statement& statement : running_) {
      if (holds_rows(*statement.dag) && statement.waiting_tasks == 0) {
        claims.push_back(statement.claim());
      }
    }
    return claims;
  }

  void admit() {
    while (!queued_.empty()) {
      std::vector<MemoryClaim> running = claims();
      if (!fits_beside(queued_.front().claim(), running)) {
        return;
      }
      running.push_back(queued_.front().claim());
      share_out(running);
      start(queued_.begin());
    }
  }

  void start(Place statement) {
    statement->context->progress.queued = false;
    try {
      statement->run.emplace(launcher_.make_job(statement->dag, statement->context), *statement->dag,
                             statement->context);
    } catch (...) {
      statement->reply.deliver(current_error());
      queued_.erase(statement);
      return;
    }
    running_.splice(running_.end(), queued_, statement);
    settle(statement);
  }

  /// Does what a statement needs apart from slots.
  void settle(Place statement) {
    JobRun& run = *statement->run;
    while (run.has_runnable() && run.next_runnable().may_wait()) {
      start_step(statement, false);
    }
    if (!run.is_over()) {
      return;
    }
    const bool is_crowded_out = run.error() && statement->context->memory->take_crowded_out();
    if (is_crowded_out && !statement->is_alone && !statement->context->cancelled) {
      queue_alone(statement);
    } else {
      answer(*statement);
      running_.erase(statement);
    }
    share_out(claims());
  }

  /// The failed run has been cleaned up, and has published nothing.
  void queue_alone(Place statement) {
    statement->run.reset();
    statement->is_alone = true;
    Progress& progress = statement->context->progress;
    progress.finished_stages = 0;
    progress.finished_splits = 0;
    progress.splits = 0;
    progress.queued = true;
    queued_.splice(queued_.begin(), running_, statement);
  }

  void answer(Statement& statement) const {
    try {
      if (const std::optional<Error>& error = statement.run->error()) {
        throw Error(*error);
      }
      Job& job = statement.run->job();
      const std::shared_ptr<BatchStream> rows = job.result();
      statement.reply.deliver(job.outcome(), rows ? launcher_.spawn_fetch(rows) : FetchActor());
    } catch (...) {
      statement.reply.deliver(current_error());
    }
  }

  void fill_slots() {
    while (*busy_slots_ <= slots_) {
      const bool is_extra = *busy_slots_ == slots_;
      const auto next = std::ranges::find_if(
          running_, [&](const Statement& s) { return s.wants_slot() && (!is_extra || s.is_young()); });
      if (next == running_.end() || (is_extra && std::ranges::none_of(running_, [](const Statement& s) {
                                       return s.slots > 0 && !s.is_young();
                                     }))) {
        return;
      }
      start_step(next, !next->run->next_runnable().may_wait());
    }
  }

  /// While overdue steps hold every slot, the statements without one take turns at a further thread.
  void pass_overdue_steps() {
    const auto next =
        std::ranges::find_if(running_, [](const Statement& s) { return s.wants_slot() && s.slots == 0; });
    if (next == running_.end()) {
      return;
    }
    if (Clock::now() - step_starts_.back() >= overdue_time) {
      start_step(next, !next->run->next_runnable().may_wait());
    }
    if (!std::exchange(is_alarm_set_, true)) {
      // Nothing else may happen for long, and a cancellation of nothing makes the scheduler look again.
      delayed_anon_send(caf::actor_cast<SchedulerActor>(this), overdue_time, CancelAtom::value);
    }
  }

  TaskActor actor_for(Statement& statement, const std::weak_ptr<Task>& task, bool takes_slot) const {
    // The actor system has threads for the slots and one more.
    if (!takes_slot || *busy_slots_ > slots_) {
      return launcher_.spawn_task(task, true);
    }
    TaskActor& actor = statement.actors[task.lock().get()];
    if (!actor) {
      actor = launcher_.spawn_task(task, false);
    }
    return actor;
  }

  void start_step(Place statement, bool takes_slot) {
    const std::weak_ptr<Task> weak_task = statement->run->take_runnable();
    const Task* task = weak_task.lock().get();
    const TaskActor actor = actor_for(*statement, weak_task, takes_slot);
    ++(takes_slot ? statement->slots : statement->waiting_tasks);
    *busy_slots_ += takes_slot ? 1 : 0;
    const std::optional<StepStart> since =
        takes_slot ? std::optional(step_starts_.insert(step_starts_.end(), Clock::now())) : std::nullopt;
    request(actor, caf::infinite, StepAtom::value)
        .then(
            [this, statement, task, since](bool more_left) {
              if (!more_left) {
                statement->actors.erase(task);
              }
              statement->run->step_done(task, more_left);
              after_step(statement, since);
            },
            [this, statement, since](const caf::error& error) {
              statement->run->step_failed(to_error(error));
              after_step(statement, since);
            });
  }

  /// `since` tells when the step took its slot, if it had one.
  void after_step(Place statement, std::optional<StepStart> since) {
    if (statement->run->error()) {
      // Tasks are dropped unfinished now, and a new one may get the address of an old one.
      statement->actors.clear();
    }
    if (since) {
      --statement->slots;
      --*busy_slots_;
      charge(statement, Clock::now() - **since);
      step_starts_.erase(*since);
    } else {
      --statement->waiting_tasks;
    }
    settle(statement);
    carry_on();
  }

  void charge(Place statement, Clock::duration time) {
    const bool was_young = statement->is_young();
    statement->worked += time;
    statement->worked_this_turn += time;
    if (statement->worked_this_turn >= turn_time) {
      statement->worked_this_turn = {};
      running_.splice(running_.end(), running_, statement);
    }
    if (was_young && !statement->is_young()) {
      share_out(claims());
    }
  }

  size_t slots_;
  TaskLauncher launcher_;
  std::shared_ptr<std::atomic<size_t>> busy_slots_;
  /// For memory, in the order of arrival.
  std::list<Statement> queued_;
  /// The first that wants a slot gets it.
  std::list<Statement> running_;
  /// Of the steps that hold a slot, the latest last.
  std::list<Clock::time_point> step_starts_;
  bool is_alarm_set_ = false;
};

}  // namespace

SchedulerActor spawn_scheduler(caf::actor_system& system, size_t slots, TaskLauncher launcher,
                               std::shared_ptr<std::atomic<size_t>> busy_slots) {
  return system.spawn<Scheduler>(slots, std::move(launcher), std::move(busy_slots));
}

}  // namespace hq
