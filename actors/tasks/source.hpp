#pragma once

#include <memory>

#include "actors/tasks/operators/operator.hpp"
#include "actors/tasks/task_environment.hpp"

namespace hq {

/// One task's way through the splits of a source.
class SplitReader {
 public:
  virtual ~SplitReader() = default;

  virtual void open(size_t split) = 0;
  /// Pushes about one batch of the open split, and tells whether more may follow.
  virtual bool pump() = 0;
};

/// Where the rows of a pipeline come from, cut into splits that tasks read side by side.
class Source {
 public:
  virtual ~Source() = default;

  virtual size_t split_count() const = 0;
  /// Roughly how much there is to read.
  virtual uint64_t bytes() const = 0;
  /// Whether the splits are the ranges of a total order.
  virtual bool is_ordered() const { return false; }
  virtual std::unique_ptr<SplitReader> make_reader(Operator& out) const = 0;
};

/// For a node without inputs, or for a MapJoin whose rows do not all come from probes: see `gives_late_rows`.
/// It may list files. Both arguments outlive the source.
std::unique_ptr<Source> make_source(const PhysicalNode& node, const TaskEnvironment& environment);

/// Whether a node is a MapJoin that is a source once all its input has come: for the build rows of an outer,
/// semi or anti join, or for all rows if it has turned into a shuffle join.
bool gives_late_rows(const PhysicalNode& node, const TaskEnvironment& environment);

}  // namespace hq
