#include "actors/tasks/cluster/spark_stages.hpp"

#include <algorithm>
#include <mutex>
#include <numeric>
#include <utility>

#include "actors/tasks/cluster/attempt_files.hpp"
#include "actors/tasks/cluster/placement.hpp"
#include "actors/tasks/cluster/shuffle_blocks.hpp"
#include "actors/tasks/cluster/spark_application.hpp"
#include "actors/tasks/cluster/task_sizes.hpp"
#include "actors/tasks/shuffle/exchange.hpp"
#include "core/time_zone.hpp"
#include "serde/remote/store_settings.hpp"

namespace hq {
namespace {

ShippedContext shipped_context(const StatementContext& context) {
  Settings::Map settings = store_properties(context);
  settings.insert(context.settings.changed().begin(), context.settings.changed().end());
  std::erase_if(settings, [](const auto& setting) { return setting.first.starts_with("spark."); });
  return {context.statement_id,
          context.user,
          context.database,
          context.working_directory,
          std::move(settings),
          context.start_time,
          TimeZone::system_as_variable().value()};
}

/// What Spark holds of an exchange.
struct HeldExchange {
  /// How many keys each writer has for it.
  size_t keys = 1;
  bool is_shuffle = false;
  bool is_broadcast = false;
  /// All keys of each writer, for either side.
  KeyRanges writers;
  std::vector<uint64_t> bytes_by_key;

  KeyRanges part(size_t begin, size_t end) const {
    KeyRanges ranges;
    for (const KeyRange& all : writers) {
      ranges.push_back({all.run, all.begin + begin, all.begin + end});
    }
    return ranges;
  }
};

class SparkJobStages : public SparkStages {
 public:
  SparkJobStages(TaskDagPtr dag, ContextPtr context, std::shared_ptr<Measurements> measurements)
      : dag_(std::move(dag)),
        context_(std::move(context)),
        measurements_(std::move(measurements)),
        adoption_(dag_->destinations) {}

  ~SparkJobStages() override {
    if (spark_) {
      spark_->forget();
    }
  }

  void run(const Stage& stage) override {
    in_turn([&] {
      for (const std::vector<Work>* works : {&stage.map, &stage.reduce}) {
        for (const Work& work : *works) {
          run_work(work);
        }
      }
      for (const ExchangeId id : stage.hash_tables) {
        settle_join(id);
      }
    });
  }

  void collect(const TaskEnvironment& environment) override {
    in_turn([&] {
      BlockReceiver receiver(environment);
      for (const auto& [id, exchange] : environment.exchanges) {
        if (exchange->plan().kind != ExchangePlan::Kind::buffer) {
          throw internal_error("A fetch reads an exchange that is no buffer");
        }
        spark_->gather(held_[id].writers, std::bind_front(&BlockReceiver::receive, &receiver), *context_);
      }
      receiver.finish();
    });
  }

 private:
  /// Stages that wait for their turn end with the one that has failed.
  void in_turn(const std::function<void()>& body) {
    const std::scoped_lock lock(mutex_);
    if (failure_) {
      std::rethrow_exception(failure_);
    }
    try {
      if (!spark_) {
        start();
      }
      body();
    } catch (...) {
      failure_ = std::current_exception();
      throw;
    }
  }

  void start() {
    spark_ = spark_application_for(*context_);
    shipped_ = shipped_context(*context_);
    sizes_ = {static_cast<uint64_t>(std::max<int64_t>(1, context_->settings.integer("hq.spark.task.bytes"))),
              spark_->cores(*context_)};
    const int64_t chosen = context_->settings.integer("hq.spark.shuffle.partitions");
    const size_t keys = std::min(TaskSizes::most_keys, chosen > 0 ? static_cast<size_t>(chosen)
                                                                  : sizes_.tasks_for(input_bytes(*dag_)));
    for (const ExchangePlan& plan : dag_->exchanges) {
      const bool can_spread = plan.kind == ExchangePlan::Kind::buffer ||
                              (!plan.sides.front().keys.empty() && plan.range_order.empty());
      HeldExchange& held = held_.emplace_back();
      held.keys = can_spread ? keys : 1;
      held.is_shuffle = plan.kind == ExchangePlan::Kind::shuffle;
      held.bytes_by_key.resize(held.keys);
    }
  }

  /// Chooses between a broadcast and a shuffle, now that the build side is written.
  void settle_join(ExchangeId id) {
    const ExchangePlan& plan = dag_->exchanges[id];
    HeldExchange& held = held_[id];
    const uint64_t bytes = std::reduce(held.bytes_by_key.begin(), held.bytes_by_key.end());
    const Settings& settings = context_->settings;
    const bool is_large = std::cmp_greater(bytes, std::min(settings.integer("hq.spark.broadcast.max.bytes"),
                                                           settings.integer("hq.mapjoin.max.bytes")));
    // No task would know which build rows the others have matched.
    held.is_shuffle =
        plan.join->has_build_output() || (plan.kind == ExchangePlan::Kind::conditional && is_large);
    held.is_broadcast = !held.is_shuffle;
    if (held.is_broadcast) {
      spark_->broadcast(id, held.writers, *context_);
    }
  }

  /// First from its sources, and then from each map join that has become a shuffle join.
  void run_work(const Work& work) {
    run_phase(work, work.sources());
    for (const PhysicalPtr& node : work.nodes) {
      if (const auto* join = node->as<MapJoin>(); join != nullptr && held_[join->exchange].is_shuffle) {
        run_phase(work, {node.get()});
      }
    }
  }

  void run_phase(const Work& work, const std::vector<const PhysicalNode*>& starts) {
    std::vector<SparkTask> tasks;
    for (const PhysicalNode* start : starts) {
      add_tasks(work, *start, tasks);
    }
    if (tasks.empty()) {
      return;
    }
    const RunPlan plan = plan_run(work, starts);
    const size_t run = run_count_++;
    spark_->define_run(run, encode_message(plan), plan.report_key + 1, plan.tables, tasks, *context_);
    std::vector<TaskReport> reports =
        await_reports({run, plan.report_key, plan.report_key + 1}, tasks.size());
    for (const RunOutput& output : plan.outputs) {
      held_[output.exchange].writers.push_back({run, output.first_key, output.first_key + output.keys});
    }
    for (TaskReport& report : reports) {
      take_report(plan, report);
    }
  }

  void add_tasks(const Work& work, const PhysicalNode& start, std::vector<SparkTask>& tasks) {
    const auto place =
        static_cast<size_t>(std::ranges::find(work.nodes, &start, &PhysicalPtr::get) - work.nodes.begin());
    const size_t before = tasks.size();
    const auto add = [&](std::vector<Split> splits, KeyRanges inputs) {
      tasks.push_back({encode_message(TaskPlan{task_count_++, place, std::move(splits)}), std::move(inputs)});
    };
    size_t begin = 0;
    if (const auto* scan = start.as<PhysicalScan>()) {
      const std::vector<Split> splits = plan_splits(scan->scan, *context_, dag_->files.get());
      std::vector<uint64_t> sizes(splits.size());
      std::ranges::transform(splits, sizes.begin(), &Split::bytes);
      for (const size_t end : sizes_.group(sizes)) {
        add({splits.data() + std::exchange(begin, end), splits.data() + end}, {});
      }
    } else if (start.as<Values>()) {
      add({}, {});
    } else {
      const HeldExchange& held = held_[exchange_of(start).value()];
      for (const size_t end : sizes_.group(held.bytes_by_key)) {
        add({}, held.part(std::exchange(begin, end), end));
      }
    }
    measurements_->of(start).splits += tasks.size() - before;
  }

  static std::optional<ExchangeId> exchange_of(const PhysicalNode& node) {
    return std::visit(
        [](const auto& op) -> std::optional<ExchangeId> {
          if constexpr (requires { op.exchange; }) {
            return op.exchange;
          }
          return std::nullopt;
        },
        node.op);
  }

  /// Follows the rows from `starts` to where they leave the task.
  RunPlan plan_run(const Work& work, const std::vector<const PhysicalNode*>& starts) const {
    RunPlan plan{.context = shipped_, .work = work, .exchanges = dag_->exchanges};
    std::set<const PhysicalNode*> flowing(starts.begin(), starts.end());
    std::set<ExchangeId> tables;
    for (const PhysicalPtr& node : work.nodes) {
      if (const auto* scan = node->as<PhysicalScan>(); scan != nullptr && flowing.contains(node.get())) {
        for (const JoinFilterUse& filter : scan->join_filters) {
          tables.insert(filter.table);
        }
      }
      if (std::ranges::none_of(node->inputs,
                               [&](const PhysicalPtr& input) { return flowing.contains(input.get()); })) {
        continue;
      }
      const std::optional<ExchangeId> id = exchange_of(*node);
      if (const auto* sink = node->as<ExchangeSink>()) {
        add_output(plan, *id, sink->side);
      } else if (id && held_[*id].is_shuffle) {
        add_output(plan, *id, probe_side);
      } else {
        flowing.insert(node.get());
        if (id) {
          tables.insert(*id);
        }
      }
    }
    for (ExchangeId id = 0; id < held_.size(); ++id) {
      if (held_[id].is_shuffle) {
        plan.shuffled.push_back(id);
      } else if (held_[id].is_broadcast && tables.contains(id)) {
        plan.tables.push_back(id);
      }
    }
    return plan;
  }

  void add_output(RunPlan& plan, ExchangeId id, size_t side) const {
    plan.outputs.push_back({id, side, plan.report_key, held_[id].keys});
    plan.report_key += held_[id].keys;
  }

  /// In the order of the tasks.
  std::vector<TaskReport> await_reports(KeyRange key, size_t tasks) const {
    Progress& progress = context_->progress;
    progress.splits += tasks;
    size_t uncounted = tasks;
    const auto count = [&](size_t finished) {
      // Spark counts a repeated task again.
      finished = std::min(finished, uncounted);
      uncounted -= finished;
      progress.finished_splits += finished;
    };
    std::vector<TaskReport> reports;
    spark_->gather(
        {key}, [&](const std::string& bytes) { reports.push_back(decode_message<TaskReport>(bytes)); },
        *context_, count);
    count(uncounted);
    std::ranges::sort(reports, {}, &TaskReport::number);
    if (reports.size() != tasks ||
        std::ranges::adjacent_find(reports, {}, &TaskReport::number) != reports.end()) {
      throw internal_error("Spark has not handed over one report for each task");
    }
    return reports;
  }

  void take_report(const RunPlan& plan, TaskReport& report) {
    for (const RunOutput& output : plan.outputs) {
      for (size_t key = 0; key < output.keys; ++key) {
        held_[output.exchange].bytes_by_key[key] += report.bytes_by_key[output.first_key + key];
      }
    }
    for (Warning& warning : report.warnings) {
      context_->warnings.add(std::move(warning));
    }
    for (size_t node = 0; node < report.figures.size(); ++node) {
      Measurement& total = measurements_->of(*plan.work.nodes[node]);
      total.rows += report.figures[node].rows;
      total.nanoseconds += report.figures[node].nanoseconds;
      total.memory += report.figures[node].memory;
      total.spilled += report.figures[node].spilled;
      total.finished_splits = total.splits.load();
    }
    for (const AttemptFiles& attempt : report.files) {
      context_->throw_if_cancelled();
      adoption_.adopt(attempt);
    }
  }

  TaskDagPtr dag_;
  ContextPtr context_;
  std::shared_ptr<Measurements> measurements_;
  FileAdoption adoption_;

  std::mutex mutex_;
  std::exception_ptr failure_;
  std::shared_ptr<SparkApplication> spark_;
  ShippedContext shipped_;
  TaskSizes sizes_;
  /// By their ids.
  std::vector<HeldExchange> held_;
  size_t run_count_ = 0;
  uint64_t task_count_ = 0;
};

}  // namespace

std::unique_ptr<SparkStages> make_spark_stages(TaskDagPtr dag, ContextPtr context,
                                               std::shared_ptr<Measurements> measurements) {
  return std::make_unique<SparkJobStages>(std::move(dag), std::move(context), std::move(measurements));
}

}  // namespace hq
