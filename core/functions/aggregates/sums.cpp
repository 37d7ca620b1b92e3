#include <algorithm>
#include <optional>
#include <type_traits>
#include <utility>

#include "core/decimal.hpp"
#include "core/functions/aggregates/families.hpp"
#include "core/functions/aggregates/totals.hpp"
#include "core/functions/aggregates/value_loop.hpp"
#include "core/functions/arguments.hpp"

namespace hq {
namespace {

// The digits that Hive adds to a decimal's precision for a sum, and to its scale for an average.
constexpr int sum_extra_digits = 10;
constexpr int average_extra_digits = 4;

/// Row i is `compute(begin + i)`, which returns an optional.
template <class T, class Compute>
Vector tabulate(const Type& type, Storage storage, size_t begin, size_t count, Compute compute) {
  Vector result = Vector::allocate(type, storage, count);
  T* values = result.mutable_values<T>();
  for (size_t row = 0; row < count; ++row) {
    const auto value = compute(begin + row);
    values[row] = static_cast<T>(value.value_or(0));
    if (!value) {
      result.set_null(row);
    }
  }
  return result;
}

/// Narrow if all values fit. Bigints keep their low 64 bits, so that they wrap as in Java.
template <class Compute>
Vector tabulate_exact(const Type& type, size_t begin, size_t count, Compute compute) {
  bool fits = true;
  Vector narrow = tabulate<int64_t>(type, Storage::int64, begin, count, [&](size_t group) {
    const std::optional<Int128> value = compute(group);
    fits = fits && (!value || fits_int64(*value));
    return value;
  });
  if (fits || type.storage() == Storage::int64) {
    return narrow;
  }
  return tabulate<Int128>(type, Storage::int128, begin, count, compute);
}

/// What a group without values gives.
enum class Empty : uint8_t { null, zero };

Vector sums_of(const FloatingTotals& totals, const Type& type, Empty empty, size_t begin, size_t count) {
  return tabulate<double>(type, Storage::float64, begin, count, [&](size_t group) {
    return totals.count(group) == 0 && empty == Empty::null ? std::nullopt : std::optional(totals.sum(group));
  });
}

Vector sums_of(const ExactTotals& totals, const Type& type, Empty empty, size_t begin, size_t count) {
  return tabulate_exact(type, begin, count, [&](size_t group) {
    return totals.count(group) == 0 && empty == Empty::null ? std::nullopt : std::optional(totals.sum(group));
  });
}

/// Wide enough to carry any sum between tasks, the mark of an overflow included.
Type partial_sum_type(const Type& argument) {
  if (argument.is(TypeKind::decimal) || argument.is_integral()) {
    return Type::decimal(Type::max_precision, argument.scale());
  }
  return TypeKind::float64;
}

template <class Totals>
class SumAccumulator final : public Accumulator {
 public:
  SumAccumulator(Type partial, Type result, Empty empty)
      : partial_(std::move(partial)), result_(std::move(result)), empty_(empty) {}

  void resize(size_t groups) override { totals_.resize(groups); }
  void update(std::span<const Vector> arguments, std::span<const uint32_t> groups) override {
    totals_.add(arguments[0], groups);
  }
  void merge(const Vector& partials, std::span<const uint32_t> groups) override {
    totals_.add(partials, groups);
  }
  Vector partial(size_t begin, size_t count) const override {
    return sums_of(totals_, partial_, Empty::null, begin, count);
  }

  Vector finish(size_t begin, size_t count) const override {
    if constexpr (std::is_same_v<Totals, ExactTotals>) {
      if (result_.is(TypeKind::decimal)) {
        return tabulate_exact(result_, begin, count, [&](size_t group) {
          const Int128 sum = totals_.sum(group);
          const bool has_value = totals_.count(group) != 0 || empty_ == Empty::zero;
          return has_value && fits_precision(sum, result_.precision()) ? std::optional(sum) : std::nullopt;
        });
      }
    }
    return sums_of(totals_, result_, empty_, begin, count);
  }

  size_t bytes() const override { return totals_.bytes(); }

 private:
  Type partial_;
  Type result_;
  Empty empty_;
  Totals totals_;
};

/// `sum / count` with `more_digits` more decimal places, rounded half away from zero.
Int128 decimal_mean(Int128 sum, int64_t count, int more_digits) {
  const Int128 factor = power_of_ten(more_digits);
  return (sum / count * factor) + divide_half_up(sum % count * factor, count);
}

template <class Totals>
class AverageAccumulator final : public Accumulator {
 public:
  /// It averages the argument at `index` over the rows where no argument is NULL.
  AverageAccumulator(Type partial, Type result, size_t index)
      : partial_(std::move(partial)), result_(std::move(result)), index_(index) {}

  void resize(size_t groups) override { totals_.resize(groups); }

  void update(std::span<const Vector> arguments, std::span<const uint32_t> groups) override {
    if (arguments.size() == 2 && arguments[1 - index_].nulls() != nullptr) {
      totals_.add(arguments[index_].with_nulls(arguments[1 - index_].flatten().nulls()), groups);
    } else {
      totals_.add(arguments[index_], groups);
    }
  }

  void merge(const Vector& partials, std::span<const uint32_t> groups) override {
    totals_.add(partials.field(0), groups);
    // Adding a partial sum has counted it as one value.
    for_each_value<int64_t>(partials.field(1), groups.size(),
                            [&](size_t row, int64_t count) { totals_.add_to_count(groups[row], count - 1); });
  }

  Vector partial(size_t begin, size_t count) const override {
    Vector counts = tabulate<int64_t>(TypeKind::bigint, Storage::int64, begin, count,
                                      [&](size_t group) { return std::optional(totals_.count(group)); });
    return Vector::record(partial_, count,
                          {sums_of(totals_, sum_type(), Empty::zero, begin, count), std::move(counts)});
  }

  Vector finish(size_t begin, size_t count) const override {
    if constexpr (std::is_same_v<Totals, ExactTotals>) {
      if (result_.is(TypeKind::decimal)) {
        return tabulate_exact(result_, begin, count, [&](size_t group) -> std::optional<Int128> {
          const Int128 sum = totals_.sum(group);
          if (totals_.count(group) == 0 || !fits_precision(sum, Type::max_precision)) {
            return std::nullopt;
          }
          return decimal_mean(sum, totals_.count(group), result_.scale() - sum_type().scale());
        });
      }
    }
    return tabulate<double>(result_, Storage::float64, begin, count, [&](size_t group) {
      const auto values = static_cast<double>(totals_.count(group));
      return values == 0 ? std::nullopt : std::optional(static_cast<double>(totals_.sum(group)) / values);
    });
  }

  size_t bytes() const override { return totals_.bytes(); }

 private:
  const Type& sum_type() const { return partial_.fields()[0].type; }

  Type partial_;
  Type result_;
  size_t index_;
  Totals totals_;
};

/// The totals read integers, decimals, floats and text as they are.
Type summed_parameter(const CallSite& call, size_t index) {
  require_summable(call, index);
  const Type& type = call.arguments[index]->type;
  return type.is_numeric() || type.is_text() ? type : TypeKind::float64;
}

BoundAggregate bind_sum(const CallSite& call, Empty empty) {
  require_argument_count(call, 1);
  const Type argument = summed_parameter(call, 0);
  if (argument.is(TypeKind::decimal)) {
    const Type partial = partial_sum_type(argument);
    const Type result = Type::decimal(std::min(argument.precision() + sum_extra_digits, Type::max_precision),
                                      argument.scale());
    return {{argument},
            partial,
            result,
            accumulator_factory<SumAccumulator<ExactTotals>>(partial, result, empty)};
  }
  if (argument.is_integral()) {
    const Type sum = TypeKind::bigint;
    return {{argument}, sum, sum, accumulator_factory<SumAccumulator<ExactTotals>>(sum, sum, empty)};
  }
  const Type sum = TypeKind::float64;
  return {{argument}, sum, sum, accumulator_factory<SumAccumulator<FloatingTotals>>(sum, sum, empty)};
}

Type average_type(const Type& argument) {
  if (!argument.is(TypeKind::decimal)) {
    return TypeKind::float64;
  }
  const int more_digits = std::min(average_extra_digits, Type::max_precision - argument.precision());
  return Type::decimal(argument.precision() + more_digits, argument.scale() + more_digits);
}

BoundAggregate bind_average(const CallSite& call, size_t arguments, size_t index) {
  require_argument_count(call, arguments);
  BoundAggregate bound;
  for (size_t i = 0; i < arguments; ++i) {
    bound.parameters.push_back(summed_parameter(call, i));
  }
  const Type sum = partial_sum_type(bound.parameters[index]);
  bound.partial = Type::structure({{"sum", sum}, {"count", TypeKind::bigint}});
  bound.result = average_type(bound.parameters[index]);
  bound.make_accumulator =
      sum.is(TypeKind::decimal)
          ? accumulator_factory<AverageAccumulator<ExactTotals>>(bound.partial, bound.result, index)
          : accumulator_factory<AverageAccumulator<FloatingTotals>>(bound.partial, bound.result, index);
  return bound;
}

}  // namespace

void add_sums(FunctionRegistry& registry) {
  registry.add(AggregateFunction{
      {{"sum"}, "sum(number)", "The total. A bigint wraps round; a decimal that overflows gives NULL."},
      [](const CallSite& call) { return bind_sum(call, Empty::null); }});
  registry.add(AggregateFunction{{{"$sum0"}, "$sum0(number)", "The total, or 0 if there are no values."},
                                 [](const CallSite& call) { return bind_sum(call, Empty::zero); }});
  registry.add(AggregateFunction{
      {{"avg"}, "avg(number)", "The mean: a double, or for decimals a decimal with four more places."},
      [](const CallSite& call) { return bind_average(call, 1, 0); }});
  registry.add(
      AggregateFunction{{{"regr_avgx"}, "regr_avgx(y, x)", "The mean of x over the pairs without a NULL."},
                        [](const CallSite& call) { return bind_average(call, 2, 1); }});
  registry.add(
      AggregateFunction{{{"regr_avgy"}, "regr_avgy(y, x)", "The mean of y over the pairs without a NULL."},
                        [](const CallSite& call) { return bind_average(call, 2, 0); }});
}

}  // namespace hq
