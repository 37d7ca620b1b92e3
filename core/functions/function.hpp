#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/batch.hpp"
#include "core/expr.hpp"
#include "core/statement_context.hpp"

namespace hq {

/// One use of a function.
struct CallSite {
  std::string_view name;
  /// Typed. Those that are constant have been folded to `ExprKind::constant`.
  std::span<const ExprPtr> arguments;
  /// Outlives whatever is bound.
  const StatementContext& context;
  /// For a cast: the type wanted.
  Type target;
};

/// Computes `rows` results from as many rows of each argument, in any form. One task owns it, so it may
/// keep state such as a compiled pattern.
using Kernel = std::function<Vector(std::span<const Vector> arguments, size_t rows)>;

struct BoundScalar {
  /// What each argument is cast to before the kernel sees it.
  std::vector<Type> parameters;
  Type result;
  Kernel kernel;
};

/// The states of one aggregate for many groups, which are numbered from 0. One task owns it.
class Accumulator {
 public:
  virtual ~Accumulator() = default;

  /// Adds empty states until there are `groups`.
  virtual void resize(size_t groups) = 0;
  /// Takes row i of the arguments into the state of `groups[i]`.
  virtual void update(std::span<const Vector> arguments, std::span<const uint32_t> groups) = 0;
  /// Takes row i of `partials`, which `partial` made, into the state of `groups[i]`.
  virtual void merge(const Vector& partials, std::span<const uint32_t> groups) = 0;
  /// These two read consecutive states without changing them; what they return outlives the accumulator.
  virtual Vector partial(size_t begin, size_t count) const = 0;
  virtual Vector finish(size_t begin, size_t count) const = 0;
  /// Roughly the memory that the states take. Cheap.
  virtual size_t bytes() const = 0;
};

struct BoundAggregate {
  std::vector<Type> parameters;
  Type partial;
  Type result;
  std::function<std::unique_ptr<Accumulator>()> make_accumulator;
  /// Only for a function that must know in advance how a state is used. The states of this one get `update`
  /// and `finish`; those of the other then get either `update` and `partial`, or `merge` and `finish`.
  std::function<std::unique_ptr<Accumulator>()> make_whole_accumulator;
};

/// What a table function makes of a batch.
struct GeneratedRows {
  Batch rows;
  /// For each row, the input row that gave it. Ascending.
  Selection sources;
};

struct BoundTableFunction {
  std::vector<Type> parameters;
  std::vector<Field> columns;
  std::function<GeneratedRows(std::span<const Vector> arguments, size_t rows)> generate;
  /// If set, gives further rows once a task's input has ended.
  std::function<Batch()> finish;
};

/// A function that exists only over a window, such as `rank` or `lag`. The window operator computes it.
struct BoundWindowFunction {
  std::vector<Type> parameters;
  Type result;
};

struct FunctionInfo {
  /// The first is the one that plans use. A name that starts with `$` is hq's own and is not listed.
  std::vector<std::string> names;
  /// As `substr(text, start[, length])`.
  std::string usage;
  std::string description;
  /// False when equal arguments can give different results within one statement.
  bool deterministic = true;
  /// True when any NULL argument makes the result NULL.
  bool strict = false;
};

/// `bind` throws a semantic error for arguments that do not fit. It runs at analysis, and again in each task
/// on the arguments as they were cast, where it must choose the same types.
template <class Bound>
struct Function {
  FunctionInfo info;
  std::function<Bound(const CallSite&)> bind;
};

using ScalarFunction = Function<BoundScalar>;
using AggregateFunction = Function<BoundAggregate>;
using TableFunction = Function<BoundTableFunction>;
using WindowFunction = Function<BoundWindowFunction>;

}  // namespace hq
