#include "actors/tasks/waves.hpp"

#include <algorithm>
#include <chrono>
#include <iterator>
#include <utility>

#include "actors/messages/memory_shares.hpp"
#include "actors/tasks/pipeline.hpp"
#include "actors/tasks/shuffle/exchange.hpp"
#include "actors/tasks/sink/partition_files.hpp"

namespace hq {
namespace {

/// How long a task keeps its slot before other statements get a turn.
constexpr std::chrono::milliseconds step_time{20};
/// A smaller hash table is built before further tasks could start.
constexpr size_t parallel_build_batches = 32;

class OneStepTask : public Task {
 public:
  explicit OneStepTask(std::function<void()> body) : body_(std::move(body)) {}

  bool step() override {
    body_();
    return false;
  }

 private:
  std::function<void()> body_;
};

class WaitingTask : public OneStepTask {
 public:
  using OneStepTask::OneStepTask;
  bool may_wait() const override { return true; }
};

Waves wave_of(TaskPtr task) {
  return [tasks = std::vector{std::move(task)}]() mutable { return std::exchange(tasks, {}); };
}

/// A map or reduce task.
class PipelineTask : public Task {
 public:
  PipelineTask(std::shared_ptr<Phase> phase, size_t number)
      : pipeline_(std::make_unique<Pipeline>(std::move(phase), number)) {}

  bool step() override {
    const auto end = std::chrono::steady_clock::now() + step_time;
    while (pipeline_->advance()) {
      if (std::chrono::steady_clock::now() >= end) {
        return true;
      }
    }
    // Here, so that the scheduler does not spend its time on freeing memory.
    pipeline_ = nullptr;
    return false;
  }

 private:
  std::unique_ptr<Pipeline> pipeline_;
};

/// Finishes the files that a work's tasks have shared.
class FileFinishingTask : public Task {
 public:
  explicit FileFinishingTask(const TaskEnvironment& environment)
      : context_(environment.context), files_(environment.partition_files) {}

  bool step() override {
    context_->throw_if_cancelled();
    return files_->finish_next(*context_);
  }

 private:
  ContextPtr context_;
  std::shared_ptr<PartitionFiles> files_;
};

/// Runs the phases of a work: the first from its sources, then one from each join that gives late rows.
class WorkRun {
 public:
  WorkRun(const Work& work, TaskEnvironment environment)
      : work_(work), environment_(std::move(environment)), starts_(work.sources()) {
    environment_.partition_files = std::make_shared<PartitionFiles>();
  }

  std::vector<TaskPtr> next_tasks() {
    std::vector<TaskPtr> tasks;
    if (const std::shared_ptr<Phase> phase = std::move(phase_)) {
      for (size_t count = phase->task_count(); count > 0; --count) {
        tasks.push_back(std::make_shared<PipelineTask>(phase, task_number_++));
      }
      starts_ = next_late_source();
    }
    if (tasks.empty() && !starts_.empty()) {
      tasks.push_back(make_task([this] { phase_ = std::make_shared<Phase>(work_, starts_, environment_); }));
    }
    return tasks.empty() ? finishing_tasks() : tasks;
  }

 private:
  std::vector<TaskPtr> finishing_tasks() {
    std::vector<TaskPtr> tasks;
    if (environment_.partition_files) {
      tasks.resize(std::min(environment_.context->slots, environment_.partition_files->shared_count()));
      std::ranges::generate(tasks, [this] { return std::make_shared<FileFinishingTask>(environment_); });
      environment_.partition_files = nullptr;
    }
    return tasks;
  }

  std::vector<const PhysicalNode*> next_late_source() {
    while (next_node_ < work_.nodes.size()) {
      const PhysicalNode& node = *work_.nodes[next_node_++];
      if (gives_late_rows(node, environment_)) {
        return {&node};
      }
    }
    return {};
  }

  const Work& work_;
  TaskEnvironment environment_;
  /// Of the next phase.
  std::vector<const PhysicalNode*> starts_;
  /// Set between a phase's planning and its tasks.
  std::shared_ptr<Phase> phase_;
  size_t next_node_ = 0;
  size_t task_number_ = 0;
};

using Steps = std::vector<JoinTable::Step>;

/// A task that calls `plan`, and then a wave for each step that it returns. `plan` is kept until the end.
Waves planned_waves(std::function<Steps()> plan) {
  const auto steps = std::make_shared<Steps>();
  Waves start = single_task([=] { *steps = plan(); });
  Waves rest = [steps, plan = std::move(plan), next = size_t{0}]() mutable {
    std::vector<TaskPtr> tasks;
    while (tasks.empty() && next < steps->size()) {
      std::ranges::transform((*steps)[next++], std::back_inserter(tasks), make_task);
    }
    return tasks;
  };
  return one_after_another({std::move(start), std::move(rest)});
}

/// What is left to do for a hash table after this call.
Steps start_hash_table(Exchange& exchange, const StatementContext& context) {
  if (exchange.plan().kind == ExchangePlan::Kind::conditional &&
      exchange.bytes() > most_map_join_bytes(context)) {
    exchange.become_shuffle();
    return {};
  }
  JoinTable& table = exchange.make_table();
  if (table.rows() >= parallel_build_batches * context.batch_rows) {
    return table.build_steps(context.slots, true);
  }
  table.build(true);
  return {};
}

}  // namespace

TaskPtr make_task(std::function<void()> body) {
  return std::make_shared<OneStepTask>(std::move(body));
}

Waves single_task(std::function<void()> body) {
  return wave_of(make_task(std::move(body)));
}

Waves waiting_task(std::function<void()> body) {
  return wave_of(std::make_shared<WaitingTask>(std::move(body)));
}

Waves one_after_another(std::vector<Waves> parts) {
  return [parts = std::move(parts), next = size_t{0}]() mutable {
    for (; next < parts.size(); parts[next++] = nullptr) {
      if (std::vector<TaskPtr> tasks = parts[next](); !tasks.empty()) {
        return tasks;
      }
    }
    return std::vector<TaskPtr>();
  };
}

Waves side_by_side(std::vector<Waves> parts) {
  return [parts = std::move(parts)] {
    std::vector<TaskPtr> tasks;
    for (const Waves& part : parts) {
      std::ranges::move(part(), std::back_inserter(tasks));
    }
    return tasks;
  };
}

Waves work_waves(const Work& work, TaskEnvironment environment) {
  return [run = std::make_shared<WorkRun>(work, std::move(environment))] { return run->next_tasks(); };
}

Waves hash_table_waves(std::shared_ptr<Exchange> exchange, ContextPtr context) {
  return planned_waves([exchange = std::move(exchange), context = std::move(context)] {
    return start_hash_table(*exchange, *context);
  });
}

Waves partitioning_waves(std::shared_ptr<Exchange> exchange) {
  return planned_waves([exchange = std::move(exchange)] { return Steps{exchange->partitioning_work()}; });
}

}  // namespace hq
