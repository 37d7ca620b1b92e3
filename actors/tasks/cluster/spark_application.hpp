#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "actors/tasks/cluster/spark_launch.hpp"

namespace hq {

/// Some keys of the shuffle behind a run.
struct KeyRange {
  size_t run = 0;
  size_t begin = 0;
  size_t end = 0;
};
using KeyRanges = std::vector<KeyRange>;

struct SparkTask {
  std::string plan;
  KeyRanges inputs;
};

/// A session's driver in Spark, which runs the adapter. It takes one call at a time. A call waits for Spark,
/// throws what a task has failed with, and ends when its statement is cancelled.
class SparkApplication {
 public:
  using TakeBlock = std::function<void(std::string)>;

  explicit SparkApplication(const StatementContext& context);
  SparkApplication(const SparkApplication&) = delete;
  SparkApplication& operator=(const SparkApplication&) = delete;
  ~SparkApplication();

  /// Whether it still works, and was started as this statement would start it.
  bool suits(const StatementContext& context);

  /// How many tasks the cluster runs at once.
  size_t cores(const StatementContext& context);
  /// Only defines a run, which Spark starts when its keys are first needed. Each task also gets the blocks of
  /// the `broadcasts`.
  void define_run(size_t number, std::string_view plan, size_t keys, const std::vector<size_t>& broadcasts,
                  const std::vector<SparkTask>& tasks, const StatementContext& context);
  /// `progress` hears how many more tasks have finished.
  void gather(const KeyRanges& keys, const TakeBlock& take, const StatementContext& context,
              const std::function<void(size_t)>& progress = {});
  void broadcast(size_t number, const KeyRanges& keys, const StatementContext& context);
  /// Drops all runs and broadcasts. It does not wait.
  void forget() noexcept;

 private:
  enum class Request : uint8_t;

  std::string ask(Request request, std::string_view body, const StatementContext& context,
                  const TakeBlock& take = {}, const std::function<void(size_t)>& progress = {});
  void send(Request request, std::string_view body);
  void pump();
  void await_greeting(const StatementContext& context);

  SparkLaunch launch_;
  PipedProgram program_;
  std::string unsent_;
  size_t sent_ = 0;
  std::string received_;
  /// Stays set if a call is left halfway, after which the answers would not fit the requests.
  bool is_asking_ = false;
};

/// Starts one unless the session has one that suits.
std::shared_ptr<SparkApplication> spark_application_for(const StatementContext& context);
/// Stops the session's, if it has one.
void end_spark_application(const std::string& session_id);

}  // namespace hq
