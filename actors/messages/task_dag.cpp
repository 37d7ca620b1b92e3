#include "actors/messages/task_dag.hpp"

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
