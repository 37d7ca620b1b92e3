#include <algorithm>
#include <vector>

#include "core/functions/aggregates/families.hpp"
#include "core/functions/aggregates/value_loop.hpp"
#include "core/functions/arguments.hpp"

namespace hq {
namespace {

class CountAccumulator final : public Accumulator {
 public:
  void resize(size_t groups) override { counts_.resize(groups); }

  void update(std::span<const Vector> arguments, std::span<const uint32_t> groups) override {
    const uint8_t* skipped = skipped_rows(arguments, groups.size());
    int64_t* counts = counts_.data();
    if (counts_.size() == 1) {
      counts[0] += skipped == nullptr ? std::ssize(groups) : std::count(skipped, skipped + groups.size(), 0);
    } else if (skipped == nullptr) {
      for (const uint32_t group : groups) {
        ++counts[group];
      }
    } else {
      for (size_t row = 0; row < groups.size(); ++row) {
        counts[groups[row]] += 1 - skipped[row];
      }
    }
  }

  void merge(const Vector& partials, std::span<const uint32_t> groups) override {
    int64_t* counts = counts_.data();
    for_each_value<int64_t>(partials, groups.size(),
                            [=](size_t row, int64_t count) { counts[groups[row]] += count; });
  }

  Vector partial(size_t begin, size_t count) const override { return finish(begin, count); }

  Vector finish(size_t begin, size_t count) const override {
    Vector result = Vector::allocate(TypeKind::bigint, count);
    std::copy_n(counts_.data() + begin, count, result.mutable_values<int64_t>());
    return result;
  }

  size_t bytes() const override { return counts_.capacity() * sizeof(int64_t); }

 private:
  /// By row, 1 where any argument is NULL; or no array if none can be.
  const uint8_t* skipped_rows(std::span<const Vector> arguments, size_t rows) {
    if (arguments.size() == 1 && arguments[0].is_flat()) {
      return arguments[0].nulls();
    }
    skipped_.clear();
    for (const Vector& argument : arguments) {
      if (const uint8_t* nulls = argument.nulls()) {
        skipped_.resize(rows);
        for (size_t row = 0; row < rows; ++row) {
          skipped_[row] |= nulls[argument.slot(row)];
        }
      }
    }
    return skipped_.empty() ? nullptr : skipped_.data();
  }

  std::vector<int64_t> counts_;
  std::vector<uint8_t> skipped_;
};

BoundAggregate bind_count(const CallSite& call) {
  return {argument_types(call), TypeKind::bigint, TypeKind::bigint, accumulator_factory<CountAccumulator>()};
}

BoundAggregate bind_pair_count(const CallSite& call) {
  require_argument_count(call, 2);
  require_summable(call, 0);
  require_summable(call, 1);
  return bind_count(call);
}

}  // namespace

void add_count(FunctionRegistry& registry) {
  registry.add(AggregateFunction{
      {{"count"}, "count(* | value, ...)", "The number of rows, or of rows in which no value is NULL."},
      bind_count});
  registry.add(AggregateFunction{
      {{"regr_count"}, "regr_count(y, x)", "The number of pairs in which neither number is NULL."},
      bind_pair_count});
  // The analyzer computes it. It is here to be listed and described.
  registry.add(ScalarFunction{
      {{"grouping"},
       "grouping(key, ...)",
       "One bit a key of GROUP BY: 1 where the row's grouping set leaves it out."},
      [](const CallSite& /*call*/) -> BoundScalar { throw semantic_error("grouping needs a GROUP BY"); }});
}

}  // namespace hq
