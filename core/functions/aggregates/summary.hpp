#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "core/functions/function.hpp"
#include "core/vector_builder.hpp"

namespace hq {

/// One group's state in an aggregate whose states vary in size. It summarizes the first argument.
class Summary {
 public:
  virtual ~Summary() = default;

  /// The row is not NULL.
  virtual void add(const Vector& values, size_t row) = 0;
  /// Takes in one of the entries that `write_entries` made.
  virtual void merge_entry(const Vector& values, size_t row, double weight) = 0;
  /// Adds `struct<value,weight>` records that stand for all it has seen.
  virtual void write_entries(VectorBuilder& entries) const = 0;
  virtual void write_result(VectorBuilder& result) const = 0;
  virtual size_t bytes() const = 0;
};

/// An aggregate with a summary for each group that has a value, and NULL for the others.
BoundAggregate bind_summary(std::vector<Type> parameters, const Type& entry_value, const Type& result,
                            std::function<std::unique_ptr<Summary>()> make_summary);

}  // namespace hq
