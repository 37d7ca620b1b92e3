#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/functions/function.hpp"

namespace hq {

using StepId = uint32_t;

enum class StepKind : uint8_t {
  column,
  constant,
  call,
  // These compute each argument only for the rows that need it.
  conjunction,
  disjunction,
  when,
  coalesce,
  /// Computes its first argument, which its second reads, and gives the second.
  with,
};

/// The integers from `low` to `high`, which may be none.
struct Bounds {
  int64_t low = INT64_MIN;
  int64_t high = INT64_MAX;
};

/// One distinct part of some expressions, bound for one task.
struct Step {
  StepKind kind = StepKind::call;
  Type type;
  std::vector<StepId> arguments;
  /// A column's place in the batch.
  size_t place = 0;
  Vector constant;
  Kernel kernel;
  /// For a comparison of 64-bit values with a constant: where its first argument makes it TRUE.
  std::optional<Bounds> bounds;
  bool deterministic = true;
  /// How many steps and roots read it.
  uint32_t readers = 0;
};

/// Expressions as a graph in which parts that are written alike are one step.
struct Program {
  std::vector<Step> steps;
  /// One an expression.
  std::vector<StepId> roots;
};

Program compile_program(std::span<const ExprPtr> expressions, std::span<const ColumnId> input,
                        const StatementContext& context);

}  // namespace hq
