#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "core/functions/aggregates/families.hpp"
#include "core/functions/aggregates/histogram.hpp"
#include "core/functions/aggregates/summary.hpp"
#include "core/functions/arguments.hpp"
#include "core/functions/calls.hpp"
#include "core/functions/evaluator.hpp"

namespace hq {
namespace {

constexpr size_t default_bins = 10000;

/// The percentiles asked for: one, or an array of them.
struct Fractions {
  std::vector<double> values;
  bool is_array = false;

  Type result_type() const { return is_array ? Type::array(TypeKind::float64) : TypeKind::float64; }

  template <class Percentile>
  void write(VectorBuilder& result, Percentile percentile) const {
    for (const double fraction : values) {
      (is_array ? result.child() : result).add_double(percentile(fraction));
    }
    if (is_array) {
      result.end_list();
    }
  }
};

using FractionsPtr = std::shared_ptr<const Fractions>;

FractionsPtr read_fractions(const CallSite& call) {
  const Value& argument = constant_argument(call, 1);
  const Type& type = call.arguments[1]->type;
  Fractions fractions{.is_array = type.is(TypeKind::array)};
  const Type& element = fractions.is_array ? type.element() : type;
  for (const Value& value : fractions.is_array ? argument.as_values() : Value::Values{argument}) {
    if (!element.is_numeric() && !element.is_text()) {
      throw argument_type_error(call, 1, "a number or an array of numbers");
    }
    const Value fraction = evaluate_constant(
        make_cast(make_constant(element, value), TypeKind::float64, call.context), call.context);
    if (fraction.is_null() || !(fraction.as_double() >= 0 && fraction.as_double() <= 1)) {
      throw semantic_error(ErrorCode::invalid_argument,
                           fmt::format("{} takes fractions from 0 to 1: the median is 0.5", call.name));
    }
    fractions.values.push_back(fraction.as_double());
  }
  return std::make_shared<const Fractions>(std::move(fractions));
}

/// Counts each distinct integer.
class ExactPercentile final : public Summary {
 public:
  explicit ExactPercentile(FractionsPtr fractions) : fractions_(std::move(fractions)) {}

  void add(const Vector& values, size_t row) override { merge_entry(values, row, 1); }

  void merge_entry(const Vector& values, size_t row, double weight) override {
    counts_.push_back({values.at<int64_t>(row), weight});
    if (counts_.size() >= tidy_at_) {
      tidy(counts_, sorted_);
      sorted_ = counts_.size();
      tidy_at_ = std::max(tidy_at_, 2 * sorted_);
    }
  }

  void write_entries(VectorBuilder& entries) const override {
    for (const Count& count : counts_) {
      entries.child(0).add_int64(count.value);
      entries.child(1).add_double(count.times);
      entries.end_record();
    }
  }

  void write_result(VectorBuilder& result) const override {
    std::vector<Count> running = counts_;
    tidy(running, sorted_);
    for (size_t i = 1; i < running.size(); ++i) {
      running[i].times += running[i - 1].times;
    }
    const auto value_at = [&](double rank) {
      const auto earlier = [&](const Count& count) { return count.times <= rank; };
      return static_cast<double>(std::partition_point(running.begin(), running.end(), earlier)->value);
    };
    fractions_->write(result, [&](double fraction) {
      const double rank = (running.back().times - 1) * fraction;
      const double below = value_at(std::floor(rank));
      const double above = value_at(std::ceil(rank));
      return below == above ? below
                            : ((std::ceil(rank) - rank) * below) + ((rank - std::floor(rank)) * above);
    });
  }

  size_t bytes() const override { return sizeof(*this) + (counts_.capacity() * sizeof(Count)); }

 private:
  struct Count {
    int64_t value;
    double times;

    bool operator<(const Count& other) const { return value < other.value; }
  };

  /// Sorts what follows the first `sorted` entries into them, and leaves one entry a value.
  static void tidy(std::vector<Count>& counts, size_t sorted) {
    const auto fresh = counts.begin() + static_cast<ptrdiff_t>(sorted);
    std::sort(fresh, counts.end());
    std::inplace_merge(counts.begin(), fresh, counts.end());
    size_t kept = 0;
    for (const Count& count : counts) {
      if (kept > 0 && counts[kept - 1].value == count.value) {
        counts[kept - 1].times += count.times;
      } else {
        counts[kept++] = count;
      }
    }
    counts.resize(kept);
  }

  FractionsPtr fractions_;
  std::vector<Count> counts_;
  size_t sorted_ = 0;
  size_t tidy_at_ = 256;
};

double interpolate(const std::vector<Histogram::Bin>& bins, double fraction) {
  double total = 0;
  for (const Histogram::Bin& bin : bins) {
    total += bin.weight;
  }
  double before = 0;
  size_t i = 0;
  while (i + 1 < bins.size() && (before + bins[i].weight) / total < fraction) {
    before += bins[i++].weight;
  }
  if (i == 0) {
    return bins[0].value;
  }
  const double low = bins[i - 1].value;
  return low + (((fraction * total) - before) * (bins[i].value - low) / bins[i].weight);
}

/// Gives percentiles, or without fractions the bins themselves.
class HistogramSummary final : public Summary {
 public:
  HistogramSummary(size_t max_bins, FractionsPtr fractions)
      : histogram_(max_bins), fractions_(std::move(fractions)) {}

  void add(const Vector& values, size_t row) override { merge_entry(values, row, 1); }
  void merge_entry(const Vector& values, size_t row, double weight) override {
    histogram_.add(values.at<double>(row), weight);
  }

  void write_entries(VectorBuilder& entries) const override {
    for (const Histogram::Bin& bin : histogram_.bins()) {
      entries.child(0).add_double(bin.value);
      entries.child(1).add_double(bin.weight);
      entries.end_record();
    }
  }

  void write_result(VectorBuilder& result) const override {
    if (fractions_) {
      const std::vector<Histogram::Bin> bins = histogram_.bins();
      fractions_->write(result, [&](double fraction) { return interpolate(bins, fraction); });
    } else {
      write_entries(result.child());
      result.end_list();
    }
  }

  size_t bytes() const override { return sizeof(*this) + histogram_.bytes(); }

 private:
  Histogram histogram_;
  FractionsPtr fractions_;
};

BoundAggregate bind_percentile(const CallSite& call) {
  require_argument_count(call, 2);
  const Type& type = call.arguments[0]->type;
  if (!type.is_integral() && !type.is(TypeKind::null)) {
    throw argument_type_error(call, 0, "an integer (percentile_approx takes other numbers)");
  }
  const FractionsPtr fractions = read_fractions(call);
  return bind_summary({TypeKind::bigint, call.arguments[1]->type}, TypeKind::bigint, fractions->result_type(),
                      [fractions] { return std::make_unique<ExactPercentile>(fractions); });
}

BoundAggregate bind_histogram(const CallSite& call, size_t max_bins, const FractionsPtr& fractions,
                              const Type& result) {
  require_summable(call, 0);
  std::vector<Type> parameters = argument_types(call);
  parameters[0] = TypeKind::float64;
  return bind_summary(std::move(parameters), TypeKind::float64, result,
                      [=] { return std::make_unique<HistogramSummary>(max_bins, fractions); });
}

BoundAggregate bind_percentile_approx(const CallSite& call) {
  require_argument_count(call, 2, 3);
  const FractionsPtr fractions = read_fractions(call);
  const size_t max_bins = call.arguments.size() == 3 ? constant_count(call, 2, 1) : default_bins;
  return bind_histogram(call, max_bins, fractions, fractions->result_type());
}

BoundAggregate bind_histogram_numeric(const CallSite& call) {
  require_argument_count(call, 2);
  const Type bin = Type::structure({{"x", TypeKind::float64}, {"y", TypeKind::float64}});
  return bind_histogram(call, constant_count(call, 1, 2), nullptr, Type::array(bin));
}

}  // namespace

void add_percentiles(FunctionRegistry& registry) {
  registry.add(AggregateFunction{{{"percentile"},
                                  "percentile(integer, fraction | array(fraction, ...))",
                                  "The exact percentile, interpolated between neighbouring values."},
                                 bind_percentile});
  registry.add(AggregateFunction{{{"percentile_approx"},
                                  "percentile_approx(number, fraction | array(fraction, ...)[, bins])",
                                  "A percentile estimated from a histogram, of 10,000 bins by default."},
                                 bind_percentile_approx});
  registry.add(AggregateFunction{{{"histogram_numeric"},
                                  "histogram_numeric(number, bins)",
                                  "A histogram with uneven bins, as an array of centres x and heights y."},
                                 bind_histogram_numeric});
}

}  // namespace hq
