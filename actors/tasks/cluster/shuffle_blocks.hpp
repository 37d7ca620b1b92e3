#pragma once

#include <functional>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <tuple>

#include "actors/tasks/cluster/messages.hpp"
#include "actors/tasks/operators/operator.hpp"
#include "actors/tasks/task_environment.hpp"

// The rows of exchanges on their way through Spark, as blocks that say where they belong.
namespace hq {

using SendBlock = std::function<void(size_t key, std::string_view block)>;

/// A task has a pipeline for each range of a total order, and else one.
struct BlockOrigin {
  uint64_t task = 0;
  size_t pipeline = 0;
};

/// Sends rows with equal keys to the same key of `output`. Without `by_keys`, all go to one that follows from
/// the task's number.
OperatorPtr make_block_sender(const ExchangeSide& side, const RunOutput& output, bool by_keys,
                              BlockOrigin origin, SendBlock send);

/// Puts blocks into the exchanges of this process. Those that one pipeline sent to one key come in a row.
class BlockReceiver {
 public:
  explicit BlockReceiver(const TaskEnvironment& environment) : environment_(environment) {}

  void receive(std::string block);
  void finish();

 private:
  /// Exchange, side and the number of the delivery.
  using Stream = std::tuple<uint64_t, uint64_t, uint64_t>;

  const TaskEnvironment& environment_;
  Stream stream_;
  OperatorPtr sink_;
  std::set<Stream> seen_;
};

}  // namespace hq
