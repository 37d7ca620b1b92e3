#include "actors/messages/task_dag.hpp"

#include "core/overloaded.hpp"

namespace hq {

std::vector<const PhysicalNode*> Work::sources() const {
  std::vector<const PhysicalNode*> found;
  for (const PhysicalPtr& node : nodes) {
    if (node->inputs.empty()) {
      found.push_back(node.get());
    }
  }
  return found;
}

std::set<ExchangeId> Work::exchanges_read() const {
  std::set<ExchangeId> read;
  for (const PhysicalPtr& node : nodes) {
    std::visit(Overloaded{
                   [&](const PhysicalScan& scan) {
                     for (const JoinFilterUse& filter : scan.join_filters) {
                       read.insert(filter.table);
                     }
                   },
                   [&](const ExchangeRead& op) { read.insert(op.exchange); },
                   [&](const ShuffleJoin& op) { read.insert(op.exchange); },
                   [&](const MapJoin& op) { read.insert(op.exchange); },
                   [](const auto&) {},
               },
               node->op);
  }
  return read;
}

std::vector<ExchangeId> Work::exchanges_written() const {
  std::vector<ExchangeId> written;
  for (const PhysicalPtr& node : nodes) {
    if (const auto* sink = node->as<ExchangeSink>()) {
      written.push_back(sink->exchange);
    }
  }
  return written;
}

std::vector<const TableScan*> scans_of(const Stage& stage) {
  std::vector<const TableScan*> scans;
  for (const std::vector<Work>* works : {&stage.map, &stage.reduce}) {
    for (const Work& work : *works) {
      for (const PhysicalNode* source : work.sources()) {
        if (const auto* physical = source->as<PhysicalScan>()) {
          scans.push_back(&physical->scan);
        }
      }
    }
  }
  return scans;
}

Consumers consumers_in(const Work& work) {
  Consumers consumers;
  for (const PhysicalPtr& node : work.nodes) {
    consumers.try_emplace(node.get());
    for (const PhysicalPtr& input : node->inputs) {
      consumers[input.get()].push_back(node.get());
    }
  }
  return consumers;
}

}  // namespace hq
