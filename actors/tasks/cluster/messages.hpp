#pragma once

#include <set>
#include <string>
#include <vector>

#include "actors/messages/task_dag.hpp"
#include "actors/tasks/scan/table_reader.hpp"

// What hq and its workers tell each other. Spark carries it as opaque bytes. Both ends are of one build, so
// the form may change at any time.
namespace hq {

/// What a task needs of `StatementContext`.
struct ShippedContext {
  std::string statement_id;
  std::string user;
  std::string database;
  std::string working_directory;
  Settings::Map settings;
  Int128 start_time = 0;
  /// For `TZ`, since the executors' own zones may differ.
  std::string system_zone;
};

/// Where the rows for one side of an exchange go in a run's shuffle: to so many keys, from `first_key` on.
struct RunOutput {
  ExchangeId exchange = 0;
  size_t side = 0;
  size_t first_key = 0;
  size_t keys = 1;
};

/// A run is one phase of a work, as one stage of Spark's with one shuffle behind it.
struct RunPlan {
  ShippedContext context;
  Work work;
  std::vector<ExchangePlan> exchanges;
  /// The exchanges of map joins that have become shuffles, and those whose tables are broadcast.
  std::vector<ExchangeId> shuffled;
  std::vector<ExchangeId> tables;
  std::vector<RunOutput> outputs;
  /// The last key of the shuffle.
  size_t report_key = 0;
};

struct TaskPlan {
  /// Unique within the statement. Readers meet rows in the order of these numbers.
  uint64_t number = 0;
  /// Its source, as a place in `Work::nodes`.
  size_t start = 0;
  /// If that is a scan.
  std::vector<Split> splits;
};

/// The files that one attempt of a task has written for a destination.
struct AttemptFiles {
  std::string staging;
  /// In `staging`, and laid out like it.
  std::string folder;
  std::vector<std::string> files;
};

struct OperatorFigures {
  uint64_t rows = 0;
  uint64_t nanoseconds = 0;
  uint64_t memory = 0;
  uint64_t spilled = 0;
};

/// It travels through the shuffle, so that Spark hands over that of just one attempt.
struct TaskReport {
  uint64_t number = 0;
  std::vector<uint64_t> bytes_by_key;
  std::vector<AttemptFiles> files;
  std::vector<Warning> warnings;
  /// One a node of the work.
  std::vector<OperatorFigures> figures;
};

struct TaskFailure {
  ErrorKind kind = ErrorKind::execution;
  ErrorCode code{};
  std::string message;
  Position position;
};

/// For `RunPlan`, `TaskPlan`, `TaskReport` and `TaskFailure`.
template <class Message>
std::string encode_message(const Message& message);
template <class Message>
Message decode_message(std::string_view bytes);

/// The names of all functions that a DAG calls.
std::set<std::string> functions_in(const TaskDag& dag);

}  // namespace hq
