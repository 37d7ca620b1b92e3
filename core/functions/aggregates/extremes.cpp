#include <algorithm>
#include <cmath>
#include <limits>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/decimal.hpp"
#include "core/functions/aggregates/families.hpp"
#include "core/functions/aggregates/value_loop.hpp"
#include "core/functions/arguments.hpp"
#include "core/limits.hpp"
#include "core/vector_builder.hpp"

namespace hq {
namespace {

/// Keeps one of each group's values, so its partial results are merged just as values are.
class ChoosingAccumulator : public Accumulator {
 public:
  void update(std::span<const Vector> arguments, std::span<const uint32_t> groups) final {
    merge(arguments[0], groups);
  }
  Vector partial(size_t begin, size_t count) const final { return finish(begin, count); }
};

template <class T, bool is_max>
class NumberExtreme final : public ChoosingAccumulator {
 public:
  explicit NumberExtreme(Type type) : type_(std::move(type)) {}

  void resize(size_t groups) override { states_.resize(groups); }

  void merge(const Vector& values, std::span<const uint32_t> groups) override {
    if constexpr (std::is_same_v<T, Int128>) {
      if (values.storage() == Storage::int64) {
        take<int64_t>(values, groups);
        return;
      }
    }
    take<T>(values, groups);
  }

  Vector finish(size_t begin, size_t count) const override {
    const std::span<const State> states(states_.data() + begin, count);
    if constexpr (std::is_same_v<T, Int128>) {
      const auto fits = [](const State& state) { return !state.seen || fits_int64(state.best); };
      if (type_.is(TypeKind::decimal) && std::all_of(states.begin(), states.end(), fits)) {
        return to_vector<int64_t>(states, Storage::int64);
      }
    }
    return to_vector<T>(states, type_.storage());
  }

  size_t bytes() const override { return states_.capacity() * sizeof(State); }

 private:
  /// The value that loses to all others. NaN is the greatest double.
  static constexpr T worst() {
    if constexpr (std::is_same_v<T, double>) {
      return is_max ? -std::numeric_limits<double>::infinity() : std::numeric_limits<double>::quiet_NaN();
    } else {
      return is_max ? std::numeric_limits<T>::min() : std::numeric_limits<T>::max();
    }
  }

  static T better(T best, T value) {
    if constexpr (std::is_same_v<T, double>) {
      return (is_max ? value > best || std::isnan(value) : value < best || std::isnan(best)) ? value : best;
    } else {
      return is_max ? std::max(best, value) : std::min(best, value);
    }
  }

  struct State {
    T best = worst();
    bool seen = false;
  };

  template <class Input>
  void take(const Vector& values, std::span<const uint32_t> groups) {
    State* states = states_.data();
    if (states_.size() == 1) {
      T best = states[0].best;
      size_t seen = states[0].seen ? 1 : 0;
      for_each_value<Input>(values, groups.size(), [&](size_t, Input value) {
        best = better(best, value);
        ++seen;
      });
      states[0] = {best, seen != 0};
      return;
    }
    for_each_value<Input>(values, groups.size(), [=](size_t row, Input value) {
      State& state = states[groups[row]];
      state.best = better(state.best, value);
      state.seen = true;
    });
  }

  template <class Output>
  Vector to_vector(std::span<const State> states, Storage storage) const {
    Vector result = Vector::allocate(type_, storage, states.size());
    Output* values = result.mutable_values<Output>();
    for (size_t row = 0; row < states.size(); ++row) {
      values[row] = states[row].seen ? static_cast<Output>(states[row].best) : Output{};
      if (!states[row].seen) {
        result.set_null(row);
      }
    }
    return result;
  }

  Type type_;
  std::vector<State> states_;
};

class TextExtreme final : public ChoosingAccumulator {
 public:
  TextExtreme(Type type, bool is_max) : type_(std::move(type)), is_max_(is_max) {}

  void resize(size_t groups) override { states_.resize(groups); }

  void merge(const Vector& values, std::span<const uint32_t> groups) override {
    for_each_value<StringRef>(values, groups.size(), [&](size_t row, const StringRef& value) {
      State& state = states_[groups[row]];
      if (!state.seen || (is_max_ ? state.best < value : value < state.best)) {
        keep(state, value);
      }
    });
  }

  Vector finish(size_t begin, size_t count) const override {
    VectorBuilder result(type_, count);
    for (const State& state : std::span(states_).subspan(begin, count)) {
      state.seen ? result.add_string(state.best.view()) : result.add_null();
    }
    return result.finish();
  }

  size_t bytes() const override { return (states_.capacity() * sizeof(State)) + heap_.bytes(); }

 private:
  struct State {
    StringRef best;
    /// Reused for each new best, or sorted input would be kept whole.
    char* room = nullptr;
    uint32_t capacity = 0;
    bool seen = false;
  };

  void keep(State& state, const StringRef& value) {
    state.seen = true;
    if (value.is_inline()) {
      state.best = value;
      return;
    }
    if (value.size() > state.capacity) {
      state.capacity = static_cast<uint32_t>(
          std::max(value.size(), std::min<size_t>(2 * state.capacity, max_record_bytes)));
      state.room = heap_.allocate(state.capacity);
    }
    std::copy_n(value.data(), value.size(), state.room);
    state.best = StringRef(state.room, value.size());
  }

  Type type_;
  bool is_max_;
  std::vector<State> states_;
  StringHeap heap_;
};

size_t boxed_bytes(const Value& value, const Type& type) {
  if (value.is_null() || type.is_primitive()) {
    return sizeof(Value) +
           (!value.is_null() && type.storage() == Storage::string ? value.as_string().size() : 0);
  }
  size_t bytes = sizeof(Value);
  const Value::Values& parts = value.as_values();
  for (size_t i = 0; i < parts.size(); ++i) {
    bytes += boxed_bytes(parts[i], type.storage() == Storage::list ? type.element() : type.fields()[i].type);
  }
  return bytes;
}

class NestedExtreme final : public ChoosingAccumulator {
 public:
  NestedExtreme(Type type, bool is_max) : type_(std::move(type)), is_max_(is_max) {}

  void resize(size_t groups) override { best_.resize(groups); }

  void merge(const Vector& values, std::span<const uint32_t> groups) override {
    for (size_t row = 0; row < groups.size(); ++row) {
      Value value = values.value_at(row);
      Value& best = best_[groups[row]];
      if (!value.is_null() && (best.is_null() || (is_max_ ? best < value : value < best))) {
        held_bytes_ += boxed_bytes(value, type_) - boxed_bytes(best, type_);
        best = std::move(value);
      }
    }
  }

  Vector finish(size_t begin, size_t count) const override {
    VectorBuilder result(type_, count);
    for (const Value& value : std::span(best_).subspan(begin, count)) {
      result.add_value(value);
    }
    return result.finish();
  }

  size_t bytes() const override { return (best_.capacity() * sizeof(Value)) + held_bytes_; }

 private:
  Type type_;
  bool is_max_;
  std::vector<Value> best_;
  size_t held_bytes_ = 0;
};

class AnyValue final : public ChoosingAccumulator {
 public:
  explicit AnyValue(Type type) : values_(std::move(type)) { values_.add_null(); }

  void resize(size_t groups) override { chosen_.resize(groups, null_row); }

  void merge(const Vector& values, std::span<const uint32_t> groups) override {
    fresh_.clear();
    for (uint32_t row = 0; row < groups.size(); ++row) {
      if (chosen_[groups[row]] == null_row && !values.is_null(row)) {
        chosen_[groups[row]] = static_cast<uint32_t>(values_.size() + fresh_.size());
        fresh_.push_back(row);
      }
    }
    values_.append(values, fresh_);
  }

  Vector finish(size_t begin, size_t count) const override {
    return values_.view().select(Selection::of(std::span(chosen_).subspan(begin, count)));
  }

  size_t bytes() const override { return values_.bytes() + (chosen_.capacity() * sizeof(uint32_t)); }

 private:
  static constexpr uint32_t null_row = 0;

  VectorBuilder values_;
  /// For each group, a row of `values_`.
  std::vector<uint32_t> chosen_;
  std::vector<uint32_t> fresh_;
};

bool is_ordered(const Type& type) {
  const std::span<const Field> fields = type.fields();
  return !type.is(TypeKind::map) &&
         std::all_of(fields.begin(), fields.end(), [](const Field& field) { return is_ordered(field.type); });
}

template <bool is_max>
std::function<std::unique_ptr<Accumulator>()> extreme_factory(const Type& type) {
  switch (type.storage()) {
    case Storage::byte:
      return accumulator_factory<NumberExtreme<uint8_t, is_max>>(type);
    case Storage::int64:
      return accumulator_factory<NumberExtreme<int64_t, is_max>>(type);
    case Storage::int128:
      return accumulator_factory<NumberExtreme<Int128, is_max>>(type);
    case Storage::float64:
      return accumulator_factory<NumberExtreme<double, is_max>>(type);
    case Storage::string:
      return accumulator_factory<TextExtreme>(type, is_max);
    default:
      return accumulator_factory<NestedExtreme>(type, is_max);
  }
}

template <bool is_max>
BoundAggregate bind_extreme(const CallSite& call) {
  require_argument_count(call, 1);
  const Type& type = call.arguments[0]->type;
  if (!is_ordered(type)) {
    throw argument_type_error(call, 0, "a type that holds no map");
  }
  return {{type}, type, type, extreme_factory<is_max>(type)};
}

BoundAggregate bind_any_value(const CallSite& call) {
  require_argument_count(call, 1);
  const Type& type = call.arguments[0]->type;
  return {{type}, type, type, accumulator_factory<AnyValue>(type)};
}

}  // namespace

void add_extremes(FunctionRegistry& registry) {
  registry.add(
      AggregateFunction{{{"min"}, "min(value)", "The least value that is not NULL."}, bind_extreme<false>});
  registry.add(
      AggregateFunction{{{"max"}, "max(value)", "The greatest value that is not NULL."}, bind_extreme<true>});
  registry.add(AggregateFunction{{{"$any_value"}, "$any_value(value)", "Some value that is not NULL."},
                                 bind_any_value});
}

}  // namespace hq
