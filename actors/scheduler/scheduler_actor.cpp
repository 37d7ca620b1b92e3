#include "actors/scheduler/scheduler_actor.hpp"

#include <algorithm>
#include <caf/typed_response_promise.hpp>
#include <list>
#include <unordered_map>
#include <utility>

#include "actors/scheduler/job_run.hpp"

namespace hq {
namespace {

class Scheduler : public SchedulerActor::base {
 public:
  Scheduler(caf::actor_config& config, size_t slots, TaskLauncher launcher)
      : SchedulerActor::base(config), free_slots_(slots), launcher_(std::move(launcher)) {}

  behavior_type make_behavior() override {
    return {[this](const TaskDagPtr& dag, const ContextPtr& context) {
      auto reply = make_response_promise<Reply>();
      try {
        statements_.push_back({JobRun(launcher_.make_job(dag, context), *dag, context), reply});
        carry_on(std::prev(statements_.end()));
      } catch (...) {
        reply.deliver(current_error());
      }
      return reply;
    }};
  }

 private:
  using Reply = caf::typed_response_promise<OutcomePtr, FetchActor>;
  struct Statement {
    JobRun run;
    Reply reply;
    std::unordered_map<const Task*, TaskActor> actors;
  };
  using Place = std::list<Statement>::iterator;

  void carry_on(Place statement) {
    if (statement->run.is_over()) {
      answer(*statement);
      statements_.erase(statement);
    }
    fill_slots();
  }

  void answer(Statement& statement) const {
    try {
      if (const std::optional<Error>& error = statement.run.error()) {
        throw Error(*error);
      }
      Job& job = statement.run.job();
      const std::shared_ptr<BatchStream> rows = job.result();
      statement.reply.deliver(job.outcome(), rows ? launcher_.spawn_fetch(rows) : FetchActor());
    } catch (...) {
      statement.reply.deliver(current_error());
    }
  }

  void fill_slots() {
    while (free_slots_ > 0) {
      const auto next =
          std::ranges::find_if(statements_, [](const Statement& s) { return s.run.has_runnable(); });
      if (next == statements_.end()) {
        return;
      }
      statements_.splice(statements_.end(), statements_, next);
      start_step(next);
    }
  }

  void start_step(Place statement) {
    const std::weak_ptr<Task> weak_task = statement->run.take_runnable();
    const Task* task = weak_task.lock().get();
    TaskActor& actor = statement->actors[task];
    if (!actor) {
      actor = launcher_.spawn_task(weak_task);
    }
    --free_slots_;
    request(actor, caf::infinite, StepAtom::value)
        .then(
            [this, statement, task](bool more_left) {
              ++free_slots_;
              if (!more_left) {
                statement->actors.erase(task);
              }
              statement->run.step_done(task, more_left);
              after_step(statement);
            },
            [this, statement](const caf::error& error) {
              ++free_slots_;
              statement->run.step_failed(to_error(error));
              after_step(statement);
            });
  }

  void after_step(Place statement) {
    if (statement->run.error()) {
      // Tasks are dropped unfinished now, and a new one may get the address of an old one.
      statement->actors.clear();
    }
    carry_on(statement);
  }

  size_t free_slots_;
  TaskLauncher launcher_;
  /// The one that got a slot last is last.
  std::list<Statement> statements_;
};

}  // namespace

SchedulerActor spawn_scheduler(caf::actor_system& system, size_t slots, TaskLauncher launcher) {
  return system.spawn<Scheduler>(slots, std::move(launcher));
}

}  // namespace hq
