#include "actors/tasks/fetch.hpp"

#include <deque>
#include <utility>

#include "actors/tasks/pipeline.hpp"

namespace hq {
namespace {

/// The ListSink, and a stream of what it has got.
class RowQueue : public Operator, public BatchStream {
 public:
  void push(const Batch& batch) override { batches_.push_back(batch); }
  bool empty() const { return batches_.empty(); }

  std::optional<Batch> next() override {
    if (batches_.empty()) {
      return {};
    }
    Batch batch = std::move(batches_.front());
    batches_.pop_front();
    return batch;
  }

 private:
  std::deque<Batch> batches_;
};

class FetchStream : public BatchStream {
 public:
  FetchStream(TaskDagPtr dag, TaskEnvironment environment)
      : dag_(std::move(dag)), environment_(std::move(environment)) {}

  std::optional<Batch> next() override {
    if (!pipeline_) {
      const Work& work = dag_->stages.back().map.front();
      pipeline_.emplace(std::make_shared<Phase>(work, work.sources(), environment_), 0, &rows_);
    }
    if (rows_.empty() && more_) {
      more_ = pipeline_->advance();
    }
    return rows_.empty() && more_ ? Batch{} : rows_.next();
  }

 private:
  TaskDagPtr dag_;
  TaskEnvironment environment_;
  RowQueue rows_;
  std::optional<Pipeline> pipeline_;
  bool more_ = true;
};

}  // namespace

std::shared_ptr<BatchStream> fetch_rows(TaskDagPtr dag, TaskEnvironment environment) {
  return std::make_shared<FetchStream>(std::move(dag), std::move(environment));
}

std::shared_ptr<BatchStream> fetch_rows(std::vector<Batch> rows) {
  auto queue = std::make_shared<RowQueue>();
  for (const Batch& batch : rows) {
    queue->push(batch);
  }
  return queue;
}

}  // namespace hq
