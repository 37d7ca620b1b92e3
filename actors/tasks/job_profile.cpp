#include "actors/tasks/job_profile.hpp"

#include <utility>

#include "core/include/hq/progress.hpp"

namespace hq {
namespace {

class ProfiledFetch : public BatchStream {
 public:
  ProfiledFetch(std::shared_ptr<BatchStream> rows, std::shared_ptr<JobProfile> profile, size_t stage)
      : rows_(std::move(rows)), profile_(std::move(profile)), stage_(stage) {}
  ~ProfiledFetch() override { profile_->stop(stage_); }

  std::optional<Batch> next() override {
    std::optional<Batch> batch = rows_->next();
    if (!batch) {
      profile_->finish(stage_);
    }
    return batch;
  }

 private:
  std::shared_ptr<BatchStream> rows_;
  std::shared_ptr<JobProfile> profile_;
  size_t stage_;
};

void count_splits(const std::vector<Work>& works, const Measurements& measurements, StageProfile& stage) {
  for (const Work& work : works) {
    for (const PhysicalPtr& node : work.nodes) {
      // In this order, so that no more have finished than there are.
      stage.finished_splits += measurements.of(*node).finished_splits;
      stage.splits += measurements.of(*node).splits;
    }
  }
}

}  // namespace

JobProfile::JobProfile(TaskDagPtr dag, std::shared_ptr<const Measurements> measurements)
    : dag_(std::move(dag)), measurements_(std::move(measurements)), runs_(dag_->stages.size()) {}

void JobProfile::start(size_t stage) {
  const std::scoped_lock lock(mutex_);
  if (!runs_[stage].started) {
    runs_[stage].started = Clock::now();
  }
}

void JobProfile::finish(size_t stage) {
  end(stage, true);
}

void JobProfile::stop(size_t stage) {
  end(stage, false);
}

void JobProfile::end(size_t stage, bool finished) {
  const std::scoped_lock lock(mutex_);
  if (!runs_[stage].ended) {
    runs_[stage].ended = Clock::now();
    runs_[stage].finished = finished;
  }
}

std::vector<StageProfile> JobProfile::stages() const {
  if (dag_->describe_stages == nullptr) {
    return {};
  }
  std::vector<StageProfile> stages =
      dag_->describe_stages(*dag_, [&](const PhysicalNode& node, OperatorProfile& profile) {
        const Measurement& own = measurements_->of(node);
        profile.rows = measurements_->rows_of(node);
        profile.time = std::chrono::nanoseconds(own.nanoseconds);
        profile.memory = own.memory;
        profile.spilled = own.spilled;
      });
  const std::scoped_lock lock(mutex_);
  for (size_t place = 0; place < stages.size(); ++place) {
    StageProfile& stage = stages[place];
    if (const Run& run = runs_[place]; run.started) {
      stage.state = run.finished ? StageState::finished : StageState::running;
      stage.started = *run.started - made_;
      stage.elapsed = run.ended.value_or(Clock::now()) - *run.started;
    }
    count_splits(dag_->stages[place].map, *measurements_, stage);
    count_splits(dag_->stages[place].reduce, *measurements_, stage);
  }
  return stages;
}

std::shared_ptr<BatchStream> profiled_fetch(std::shared_ptr<BatchStream> rows,
                                            std::shared_ptr<JobProfile> profile, size_t stage) {
  return std::make_shared<ProfiledFetch>(std::move(rows), std::move(profile), stage);
}

}  // namespace hq
