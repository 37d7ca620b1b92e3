#include "actors/tasks/cluster/worker_task.hpp"

#include <fmt/core.h>

#include <random>

#include "actors/messages/staging.hpp"
#include "actors/tasks/cluster/attempt_files.hpp"
#include "actors/tasks/pipeline.hpp"
#include "actors/tasks/shuffle/exchange.hpp"
#include "actors/tasks/sink/partition_files.hpp"
#include "serde/remote/stores.hpp"

namespace hq {
namespace {

ContextPtr worker_context(const ShippedContext& shipped) {
  auto context = std::make_shared<StatementContext>();
  context->statement_id = shipped.statement_id;
  context->user = shipped.user;
  context->database = shipped.database;
  context->working_directory = shipped.working_directory;
  context->start_time = shipped.start_time;
  // The settings say all about stores, and the executor's own variables must not add to that.
  context->environment = std::make_shared<const Settings::Map>();
  for (const auto& [name, value] : shipped.settings) {
    context->settings.set(name, value);
  }
  context->batch_rows = static_cast<size_t>(context->settings.integer("hq.batch.rows"));
  context->memory = std::make_shared<MemoryBudget>(context->settings.integer("hq.spark.worker.memory"));
  return context;
}

/// Gives each file sink a folder of this attempt's own, and returns those.
std::vector<AttemptFiles> redirect_file_sinks(Work& work) {
  std::random_device random;
  const std::string name = fmt::format("{}{:08x}{:08x}", attempt_prefix, random(), random());
  std::vector<AttemptFiles> attempts;
  for (PhysicalPtr& node : work.nodes) {
    if (node->as<FileSink>()) {
      // No other node points to a sink.
      auto redirected = std::make_shared<PhysicalNode>(*node);
      std::string& staging = std::get<FileSink>(redirected->op).destination.staging;
      attempts.push_back({staging, child_path(staging, fmt::format("{}-{}", name, attempts.size()))});
      staging = attempts.back().folder;
      node = std::move(redirected);
    }
  }
  return attempts;
}

class WorkerTask {
 public:
  WorkerTask(RunPlan run, const TaskPlan& task, SendBlock send)
      : run_(std::move(run)),
        task_(task),
        send_(std::move(send)),
        report_{.number = task.number,
                .bytes_by_key = std::vector<uint64_t>(run_.report_key),
                .files = redirect_file_sinks(run_.work)},
        environment_{
            .context = worker_context(run_.context),
            .measurements = std::make_shared<Measurements>(TaskDag{.stages = {{.map = {run_.work}}}}),
            .partition_files = std::make_shared<PartitionFiles>(),
            .splits = &task.splits,
            .make_exchange_sink = std::bind_front(&WorkerTask::make_sender, this)},
        scope_(environment_.context.get()) {
    for (ExchangeId id = 0; id < run_.exchanges.size(); ++id) {
      environment_.exchanges.emplace(id,
                                     std::make_shared<Exchange>(run_.exchanges[id], *environment_.context));
    }
    for (const ExchangeId id : run_.shuffled) {
      environment_.exchange(id).become_shuffle();
    }
  }

  void receive(const std::function<std::optional<std::string>()>& next_block) {
    BlockReceiver receiver(environment_);
    while (std::optional<std::string> block = next_block()) {
      receiver.receive(std::move(*block));
    }
    receiver.finish();
    for (const ExchangeId id : run_.tables) {
      environment_.exchange(id).make_table().build(true);
    }
  }

  void run() {
    const std::vector<const PhysicalNode*> starts = {run_.work.nodes.at(task_.start).get()};
    const auto phase = std::make_shared<Phase>(run_.work, starts, environment_);
    for (size_t number = 0; number < phase->task_count(); ++number) {
      for (Pipeline pipeline(phase, number); pipeline.advance();) {
      }
    }
    while (environment_.partition_files->finish_next(*environment_.context)) {
    }
  }

  void report() {
    for (AttemptFiles& attempt : report_.files) {
      list_attempt(attempt);
    }
    report_.warnings = environment_.context->warnings.unfilled();
    for (const PhysicalPtr& node : run_.work.nodes) {
      const Measurement& measured = environment_.measurements->of(*node);
      report_.figures.push_back({measured.rows, measured.nanoseconds, measured.memory, measured.spilled});
    }
    send_(run_.report_key, encode_message(report_));
  }

 private:
  OperatorPtr make_sender(const Exchange& exchange, size_t side, size_t pipeline) {
    const auto id = static_cast<ExchangeId>(&exchange.plan() - run_.exchanges.data());
    const auto output = std::ranges::find_if(
        run_.outputs, [&](const RunOutput& one) { return one.exchange == id && one.side == side; });
    if (output == run_.outputs.end()) {
      throw internal_error("A task writes to an exchange that its run does not name");
    }
    const bool by_keys = exchange.plan().kind != ExchangePlan::Kind::buffer;
    return make_block_sender(exchange.plan().sides[side], *output, by_keys, {task_.number, pipeline},
                             [this](size_t key, std::string_view block) {
                               report_.bytes_by_key[key] += block.size();
                               send_(key, block);
                             });
  }

  RunPlan run_;
  const TaskPlan& task_;
  SendBlock send_;
  TaskReport report_;
  TaskEnvironment environment_;
  StoreScope scope_;
};

}  // namespace

void run_worker_task(RunPlan run, const TaskPlan& task,
                     const std::function<std::optional<std::string>()>& next_block, const SendBlock& send) {
  WorkerTask attempt(std::move(run), task, send);
  attempt.receive(next_block);
  attempt.run();
  attempt.report();
}

}  // namespace hq
