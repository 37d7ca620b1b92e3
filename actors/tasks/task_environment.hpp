#pragma once

#include <map>
#include <memory>

#include "actors/messages/physical_plan.hpp"
#include "core/statement_context.hpp"

namespace hq {

class Exchange;
class FileSnapshot;
class Measurements;
class PartitionFiles;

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

  Exchange& exchange(ExchangeId id) const { return *exchanges.at(id); }
};

}  // namespace hq
