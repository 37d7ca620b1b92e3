#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/batch.hpp"
#include "hq/arrow_abi.h"

// Results in the form of Arrow's C data interface. docs/embedding.md has the table of types.
namespace hq {

/// Both make a struct with one child a column, which the receiver releases.
ArrowSchema arrow_schema_of(std::span<const Field> fields);
ArrowArray arrow_array_of(std::span<const Field> fields, const Batch& batch);

/// The children of a schema or an array. The receiver may move some out; this releases the rest.
template <class Node>
class ArrowChildren {
 public:
  explicit ArrowChildren(size_t count) : nodes_(count) {
    for (Node& node : nodes_) {
      pointers_.push_back(&node);
    }
  }
  ArrowChildren(const ArrowChildren&) = delete;
  ArrowChildren& operator=(const ArrowChildren&) = delete;
  ~ArrowChildren() {
    for (Node& node : nodes_) {
      if (node.release != nullptr) {
        node.release(&node);
      }
    }
  }

  Node& operator[](size_t index) { return nodes_[index]; }

  /// Completes `node` with these children, and with `owner`, which holds them and all else that it points to.
  template <class Owner>
  Node hand_over(Node node, std::unique_ptr<Owner> owner) {
    node.n_children = static_cast<int64_t>(nodes_.size());
    node.children = pointers_.data();
    node.private_data = owner.release();
    node.release = [](Node* released) {
      delete static_cast<Owner*>(released->private_data);
      released->release = nullptr;
    };
    return node;
  }

 private:
  std::vector<Node> nodes_;
  std::vector<Node*> pointers_;
};

}  // namespace hq
