#include "actors/tasks/local_job.hpp"

#include <utility>

#include "actors/tasks/cluster/placement.hpp"
#include "actors/tasks/cluster/spark_stages.hpp"
#include "actors/tasks/ddl/ddl_task.hpp"
#include "actors/tasks/fetch.hpp"
#include "actors/tasks/job_profile.hpp"
#include "actors/tasks/measurements.hpp"
#include "actors/tasks/move/move_task.hpp"
#include "actors/tasks/shuffle/exchange.hpp"
#include "actors/tasks/waves.hpp"

namespace hq {
namespace {

using Exchanges = std::vector<std::shared_ptr<Exchange>>;

class LocalJob : public Job {
 public:
  LocalJob(TaskDagPtr dag, ContextPtr context, std::function<Catalog()> connect)
      : dag_(std::move(dag)), context_(std::move(context)), connect_(std::move(connect)) {
    context_->progress.set_profile(profile_);
    if (runs_on_spark(*dag_, *context_)) {
      spark_ = make_spark_stages(dag_, context_, measurements_);
    }
    Exchanges exchanges;
    for (const ExchangePlan& plan : dag_->exchanges) {
      exchanges.push_back(std::make_shared<Exchange>(plan, *context_));
    }
    for (const Stage& stage : dag_->stages) {
      stages_.push_back(one_after_another(parts_of(stage, exchanges)));
    }
  }

  ~LocalJob() override {
    for (size_t stage = 0; stage < stages_.size(); ++stage) {
      if (!is_streamed(stage)) {
        profile_->stop(stage);
      }
    }
  }

  std::vector<TaskPtr> set_up() override { return staging_tasks(prepare_staging); }
  std::vector<TaskPtr> next_tasks(size_t stage) override {
    profile_->start(stage);
    std::vector<TaskPtr> tasks = stages_[stage]();
    if (tasks.empty() && !is_streamed(stage)) {
      profile_->finish(stage);
    }
    return tasks;
  }
  std::vector<TaskPtr> clean_up() override { return staging_tasks(discard); }

  OutcomePtr outcome() override {
    return std::make_shared<const Outcome>(
        Outcome{dag_->result_fields, ddl_result_.database, ddl_result_.role});
  }

  std::shared_ptr<BatchStream> result() override {
    if (is_explained()) {
      return fetch_rows({measurements_->report(*dag_)});
    }
    if (dag_->stages.empty() || dag_->stages.back().kind != StageKind::fetch) {
      return nullptr;
    }
    return fetched_ ? profiled_fetch(fetched_, profile_, stages_.size() - 1)
                    : fetch_rows(std::move(ddl_result_.rows));
  }

 private:
  using StagingCall = void (*)(std::span<const Destination>, Catalog&, const StatementContext&);

  bool is_explained() const { return !dag_->report.empty(); }
  bool is_streamed(size_t stage) const { return fetched_ && stage + 1 == stages_.size() && !is_explained(); }

  std::vector<Waves> parts_of(const Stage& stage, const Exchanges& exchanges) {
    switch (stage.kind) {
      case StageKind::move:
        // As in Hive, EXPLAIN ANALYZE changes no table.
        return {waiting_task(staging_call(is_explained() ? StagingCall{discard} : publish))};
      case StageKind::ddl:
        return {(may_commit(*dag_->ddl) ? waiting_task : single_task)([this] {
          Catalog catalog = connect_();
          ddl_result_ = run_ddl(*dag_->ddl, catalog, *context_);
        })};
      case StageKind::fetch:
        return stage.map.empty() ? std::vector<Waves>()
                                 : prepare_fetch(environment_of(stage.map[0], exchanges));
      default:
        break;
    }
    if (spark_) {
      return {waiting_task([this, &stage] { spark_->run(stage); })};
    }
    std::vector<Waves> tables;
    for (const ExchangeId id : stage.hash_tables) {
      tables.push_back(hash_table_waves(exchanges[id], context_));
    }
    std::vector<Waves> shuffles;
    for (const Work& work : stage.reduce) {
      for (const ExchangeId id : work.exchanges_read()) {
        if (exchanges[id]->is_shuffle()) {
          shuffles.push_back(partitioning_waves(exchanges[id]));
        }
      }
    }
    return {run_works(stage.map, exchanges), side_by_side(shuffles), run_works(stage.reduce, exchanges),
            side_by_side(tables)};
  }

  std::vector<Waves> prepare_fetch(const TaskEnvironment& environment) {
    // It runs after the job, as the caller asks for rows.
    fetched_ = fetch_rows(dag_, environment);
    if (!spark_) {
      return {};
    }
    return {waiting_task([this, environment] { spark_->collect(environment); })};
  }

  Waves run_works(const std::vector<Work>& works, const Exchanges& exchanges) const {
    std::vector<Waves> parts;
    parts.reserve(works.size());
    for (const Work& work : works) {
      parts.push_back(work_waves(work, environment_of(work, exchanges)));
    }
    return side_by_side(std::move(parts));
  }

  TaskEnvironment environment_of(const Work& work, const Exchanges& exchanges) const {
    TaskEnvironment environment{.context = context_, .measurements = measurements_, .files = dag_->files};
    for (const ExchangeId id : work.exchanges_read()) {
      environment.exchanges.emplace(id, exchanges[id]);
    }
    for (const ExchangeId id : work.exchanges_written()) {
      environment.exchanges.emplace(id, exchanges[id]);
    }
    return environment;
  }

  std::function<void()> staging_call(StagingCall call) const {
    return [this, call] {
      Catalog catalog = connect_();
      call(dag_->destinations, catalog, *context_);
    };
  }

  std::vector<TaskPtr> staging_tasks(StagingCall call) const {
    return dag_->destinations.empty() ? std::vector<TaskPtr>() : std::vector{make_task(staging_call(call))};
  }

  TaskDagPtr dag_;
  ContextPtr context_;
  std::function<Catalog()> connect_;
  std::shared_ptr<Measurements> measurements_ = std::make_shared<Measurements>(*dag_);
  std::shared_ptr<JobProfile> profile_ = std::make_shared<JobProfile>(dag_, measurements_);
  /// Null unless the map and reduce tasks run there.
  std::unique_ptr<SparkStages> spark_;
  std::vector<Waves> stages_;
  std::shared_ptr<BatchStream> fetched_;
  DdlResult ddl_result_;
};

}  // namespace

std::unique_ptr<Job> make_local_job(TaskDagPtr dag, ContextPtr context, std::function<Catalog()> connect) {
  return std::make_unique<LocalJob>(std::move(dag), std::move(context), std::move(connect));
}

}  // namespace hq
