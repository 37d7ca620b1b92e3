#include <array>
#include <bit>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "core/functions/aggregates/families.hpp"
#include "core/functions/aggregates/value_loop.hpp"
#include "core/functions/arguments.hpp"

// Variances, covariances and regression lines. States hold sums of squared distances from the mean rather
// than sums of squares, which would cancel for values far from zero.
namespace hq {
namespace {

struct Spread {
  static constexpr size_t arity = 1;

  double count = 0;
  double sum = 0;
  double squares = 0;

  void add(double value) {
    count += 1;
    sum += value;
    if (count > 1) {
      const double distance = (count * value) - sum;
      squares += distance * distance / (count * (count - 1));
    }
  }

  void merge(const Spread& other) {
    const double distance = (other.count / count * sum) - other.sum;
    squares += other.squares + (count / other.count / (count + other.count) * distance * distance);
    count += other.count;
    sum += other.sum;
  }
};

struct JointSpread {
  static constexpr size_t arity = 2;

  double count = 0;
  double mean_x = 0;
  double mean_y = 0;
  double xx = 0;
  double yy = 0;
  double xy = 0;

  void add(double y, double x) {
    const double dx = x - mean_x;
    const double dy = y - mean_y;
    count += 1;
    mean_x += dx / count;
    mean_y += dy / count;
    xx += dx * (x - mean_x);
    yy += dy * (y - mean_y);
    xy += dx * (y - mean_y);
  }

  void merge(const JointSpread& other) {
    const double dx = other.mean_x - mean_x;
    const double dy = other.mean_y - mean_y;
    const double share = other.count / (count + other.count);
    xx += other.xx + (dx * dx * count * share);
    yy += other.yy + (dy * dy * count * share);
    xy += other.xy + (dx * dy * count * share);
    mean_x += dx * share;
    mean_y += dy * share;
    count += other.count;
  }
};

using Result = std::optional<double>;

/// A state's members, which travel between tasks as the fields of a struct.
template <class State>
using Members = std::array<double, sizeof(State) / sizeof(double)>;

template <class State>
Type partial_type() {
  std::vector<Field> fields;
  for (size_t i = 0; i < Members<State>().size(); ++i) {
    fields.push_back({"m" + std::to_string(i), TypeKind::float64});
  }
  return Type::structure(std::move(fields));
}

template <class State>
class MomentAccumulator final : public Accumulator {
 public:
  /// It sees only states with at least one value.
  using Formula = Result (*)(const State&);

  explicit MomentAccumulator(Formula formula) : formula_(formula) {}

  void resize(size_t groups) override { states_.resize(groups); }

  void update(std::span<const Vector> arguments, std::span<const uint32_t> groups) override {
    for_each_value<double>(arguments[0], groups.size(), [&](size_t row, double value) {
      if constexpr (State::arity == 1) {
        states_[groups[row]].add(value);
      } else if (!arguments[1].is_null(row)) {
        states_[groups[row]].add(value, arguments[1].at<double>(row));
      }
    });
  }

  void merge(const Vector& partials, std::span<const uint32_t> groups) override {
    const std::span<const Vector> fields = partials.children();
    for (size_t row = 0; row < groups.size(); ++row) {
      Members<State> members{};
      for (size_t i = 0; i < members.size(); ++i) {
        members[i] = fields[i].at<double>(partials.slot(row));
      }
      const auto other = std::bit_cast<State>(members);
      State& state = states_[groups[row]];
      if (state.count == 0) {
        state = other;
      } else if (other.count != 0) {
        state.merge(other);
      }
    }
  }

  Vector partial(size_t begin, size_t count) const override {
    std::vector<Vector> fields;
    for (size_t i = 0; i < Members<State>().size(); ++i) {
      Vector& field = fields.emplace_back(Vector::allocate(TypeKind::float64, count));
      for (size_t row = 0; row < count; ++row) {
        field.mutable_values<double>()[row] = std::bit_cast<Members<State>>(states_[begin + row])[i];
      }
    }
    return Vector::record(partial_type<State>(), count, std::move(fields));
  }

  Vector finish(size_t begin, size_t count) const override {
    Vector results = Vector::allocate(TypeKind::float64, count);
    for (size_t row = 0; row < count; ++row) {
      const State& state = states_[begin + row];
      const Result result = state.count == 0 ? std::nullopt : formula_(state);
      results.mutable_values<double>()[row] = result.value_or(0);
      if (!result) {
        results.set_null(row);
      }
    }
    return results;
  }

  size_t bytes() const override { return states_.capacity() * sizeof(State); }

 private:
  Formula formula_;
  std::vector<State> states_;
};

template <class State>
void add(FunctionRegistry& registry, FunctionInfo info, typename MomentAccumulator<State>::Formula formula) {
  const auto bind = [formula](const CallSite& call) {
    require_argument_count(call, State::arity);
    for (size_t i = 0; i < State::arity; ++i) {
      require_summable(call, i);
    }
    return BoundAggregate{std::vector<Type>(State::arity, TypeKind::float64), partial_type<State>(),
                          TypeKind::float64, accumulator_factory<MomentAccumulator<State>>(formula)};
  };
  registry.add(AggregateFunction{std::move(info), bind});
}

Result ratio(double dividend, double divisor) {
  return divisor == 0 ? std::nullopt : Result(dividend / divisor);
}

Result root(Result value) {
  return value ? Result(std::sqrt(*value)) : std::nullopt;
}

void add_variances(FunctionRegistry& registry) {
  add<Spread>(registry, {{"variance", "var_pop"}, "variance(number)", "The variance of a population."},
              [](const Spread& s) { return ratio(s.squares, s.count); });
  add<Spread>(registry, {{"var_samp"}, "var_samp(number)", "The variance of a sample; NULL for one value."},
              [](const Spread& s) { return ratio(s.squares, s.count - 1); });
  add<Spread>(registry,
              {{"stddev", "std", "stddev_pop"}, "stddev(number)", "The standard deviation of a population."},
              [](const Spread& s) { return root(ratio(s.squares, s.count)); });
  add<Spread>(
      registry,
      {{"stddev_samp"}, "stddev_samp(number)", "The standard deviation of a sample; NULL for one value."},
      [](const Spread& s) { return root(ratio(s.squares, s.count - 1)); });
}

void add_covariances(FunctionRegistry& registry) {
  add<JointSpread>(registry, {{"covar_pop"}, "covar_pop(y, x)", "The covariance of a population of pairs."},
                   [](const JointSpread& s) { return ratio(s.xy, s.count); });
  add<JointSpread>(registry,
                   {{"covar_samp"}, "covar_samp(y, x)", "The covariance of a sample; NULL for one pair."},
                   [](const JointSpread& s) { return ratio(s.xy, s.count - 1); });
  add<JointSpread>(registry, {{"corr"}, "corr(y, x)", "Pearson's correlation; NULL if x or y never varies."},
                   [](const JointSpread& s) {
                     return s.xx == 0 ? std::nullopt : ratio(s.xy / std::sqrt(s.xx), std::sqrt(s.yy));
                   });
}

void add_regressions(FunctionRegistry& registry) {
  add<JointSpread>(registry, {{"regr_slope"}, "regr_slope(y, x)", "The slope of the least-squares line."},
                   [](const JointSpread& s) { return ratio(s.xy, s.xx); });
  add<JointSpread>(
      registry, {{"regr_intercept"}, "regr_intercept(y, x)", "The y of the least-squares line where x is 0."},
      [](const JointSpread& s) {
        return s.xx == 0 ? std::nullopt : Result(s.mean_y - (s.xy / s.xx * s.mean_x));
      });
  add<JointSpread>(
      registry,
      {{"regr_r2"}, "regr_r2(y, x)", "The share of y's variance that the least-squares line explains."},
      [](const JointSpread& s) {
        return s.xx == 0 ? std::nullopt : Result(ratio(s.xy * s.xy / s.xx, s.yy).value_or(1));
      });
  add<JointSpread>(registry,
                   {{"regr_sxx"}, "regr_sxx(y, x)", "The sum of x's squared distances from its mean."},
                   [](const JointSpread& s) { return Result(s.xx); });
  add<JointSpread>(registry,
                   {{"regr_syy"}, "regr_syy(y, x)", "The sum of y's squared distances from its mean."},
                   [](const JointSpread& s) { return Result(s.yy); });
  add<JointSpread>(
      registry,
      {{"regr_sxy"}, "regr_sxy(y, x)", "The sum of the products of x's and y's distances from their means."},
      [](const JointSpread& s) { return Result(s.xy); });
}

}  // namespace

void add_moments(FunctionRegistry& registry) {
  add_variances(registry);
  add_covariances(registry);
  add_regressions(registry);
}

}  // namespace hq
