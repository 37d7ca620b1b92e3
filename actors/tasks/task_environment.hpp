#pragma once

#include <functional>
#include <map>
#include <memory>

#include "actors/messages/physical_plan.hpp"
#include "core/statement_context.hpp"

namespace hq {

class Exchange;
class FileSnapshot;
class Measurements;
class Operator;
class PartitionFiles;
struct Split;

/// What the tasks of one work share. An exchange lives as long as a work that uses it.
struct TaskEnvironment {
  ContextPtr context;
  /// May be null.
  std::shared_ptr<Measurements> measurements;
  std::map<ExchangeId, std::shared_ptr<Exchange>> exchanges;
  /// Null in the fetch task.
  std::shared_ptr<PartitionFiles> partition_files;
  /// The DAG's.
  std::shared_ptr<const FileSnapshot> files;
  /// These two are set in a worker: the splits of its scan, and what sends rows on in the place of an
  /// exchange.
  const std::vector<Split>* splits = nullptr;
  std::function<std::unique_ptr<Operator>(const Exchange&, size_t side, size_t task_number)>
      make_exchange_sink;

  Exchange& exchange(ExchangeId id) const { return *exchanges.at(id); }
};

}  // namespace hq
