#pragma once

#include <functional>
#include <unordered_map>

#include "core/expr.hpp"

namespace hq {

/// Numbers expressions from 0, giving those that are written alike one number.
class ExprIndex {
 public:
  /// Whether it is new, in which case its number is the last.
  bool add(const ExprPtr& expr) { return numbers_.emplace(expr, numbers_.size()).second; }
  bool contains(const ExprPtr& expr) const { return numbers_.contains(expr); }
  size_t number(const ExprPtr& expr) const { return numbers_.at(expr); }

 private:
  struct Hash {
    size_t operator()(const ExprPtr& expr) const { return hash_expr(*expr); }
  };
  struct Same {
    bool operator()(const ExprPtr& a, const ExprPtr& b) const { return same_expr(*a, *b); }
  };

  std::unordered_map<ExprPtr, size_t, Hash, Same> numbers_;
};

/// Rebuilds `expr` from the root down, so that the largest part wins. `change` returns a replacement or null,
/// and is not asked about constants.
ExprPtr replace_largest_parts(const ExprPtr& expr, const std::function<ExprPtr(const ExprPtr&)>& change);

/// A call that only stands for an aggregate or window call in an `ExprIndex`.
ExprPtr call_signature(std::string function, std::vector<ExprPtr> arguments);

}  // namespace hq
