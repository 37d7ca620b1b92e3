#include "core/functions/operators/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/decimal.hpp"
#include "core/functions/adapter.hpp"
#include "core/functions/coercion.hpp"
#include "core/functions/operators/operators.hpp"
#include "core/functions/operators/vector_loops.hpp"

namespace hq {
namespace {

// Every comparison is one of these two, perhaps with its operands swapped or its answer inverted.
// As in Hive, NaN equals itself and is above every other number.
struct Equal {
  template <class T>
  bool operator()(const T& a, const T& b) const {
    return a == b;
  }
  /// Short texts are settled without a branch that depends on the answer.
  bool operator()(const StringRef& a, const StringRef& b) const {
    return b.is_inline() ? ((a.head() ^ b.head()) | (a.tail() ^ b.tail())) == 0 : a == b;
  }
  bool operator()(double a, double b) const { return a == b || (std::isnan(a) && std::isnan(b)); }
};

struct Less {
  template <class T>
  bool operator()(const T& a, const T& b) const {
    return a < b;
  }
  bool operator()(double a, double b) const { return !(a >= b) && !std::isnan(a); }
};

template <class T, class Test>
Vector test_pairs(const Vector& a, const Vector& b, bool invert) {
  return map_pairs<T, uint8_t>(Vector::allocate(TypeKind::boolean, a.size()), a, b,
                               [invert](const T& x, const T& y) { return Test()(x, y) != invert; });
}

template <class Test>
Vector test_nested(const Vector& a, const Vector& b, bool invert) {
  const auto test = [&](std::span<const Value> pair) {
    return Value(Test()(compare_as(a.type(), pair[0], pair[1]), 0) != invert);
  };
  return value_kernel(TypeKind::boolean, test)(std::vector{a, b}, a.size());
}

template <class Test>
Vector test_rows(const Vector& a, const Vector& b, bool invert) {
  if (a.storage() != b.storage()) {
    return test_pairs<Int128, Test>(a.widen(), b.widen(), invert);
  }
  switch (a.storage()) {
    case Storage::byte:
      return test_pairs<uint8_t, Test>(a, b, invert);
    case Storage::int64:
      return test_pairs<int64_t, Test>(a, b, invert);
    case Storage::int128:
      return test_pairs<Int128, Test>(a, b, invert);
    case Storage::float64:
      return test_pairs<double, Test>(a, b, invert);
    case Storage::string:
      return test_pairs<StringRef, Test>(a, b, invert);
    default:
      return test_nested<Test>(a, b, invert);
  }
}

Vector null_safe_equal_rows(const Vector& a, const Vector& b) {
  Vector equal = equal_rows(a, b);
  if (equal.nulls() == nullptr) {
    return equal;
  }
  Vector result = Vector::allocate(TypeKind::boolean, a.size());
  for (size_t row = 0; row < a.size(); ++row) {
    result.mutable_values<uint8_t>()[row] =
        equal.is_null(row) ? a.is_null(row) && b.is_null(row) : equal.at<uint8_t>(row) != 0;
  }
  return result;
}

using Comparison = Vector (*)(const Vector& a, const Vector& b);

void add_comparison(FunctionRegistry& registry, FunctionInfo info, Comparison comparison) {
  info.strict = comparison != null_safe_equal_rows;
  registry.add(ScalarFunction{
      std::move(info), [comparison](const CallSite& site) {
        // `make_call` has given both operands one type, unless a rule put others in.
        const Type type = *common_type_for_comparison(site.arguments[0]->type, site.arguments[1]->type);
        return BoundScalar{{type, type},
                           TypeKind::boolean,
                           [comparison](std::span<const Vector> arguments, size_t /*rows*/) {
                             return comparison(arguments[0], arguments[1]);
                           }};
      }});
}

BoundScalar bind_clamped_decimal(const CallSite& site) {
  const Type& from = site.arguments[0]->type;
  const Type to = Type::decimal(Type::max_precision, static_cast<int>(site.arguments[1]->value.as_int64()));
  return bind_rows(argument_types(site), to, [from = from.scale(), to = to.scale()](Int128 value) {
    const Int128 largest = power_of_ten(Type::max_precision) - 1;
    return rescale({value, from}, to).value_or(value < 0 ? -largest : largest);
  });
}

/// The value with the entries of its maps in order.
Value with_sorted_maps(const Type& type, const Value& value) {
  if (type.is_primitive() || value.is_null()) {
    return value;
  }
  Value::Values parts;
  for (const Value& part : value.as_values()) {
    parts.push_back(with_sorted_maps(
        type.storage() == Storage::list ? type.element() : type.fields()[parts.size()].type, part));
  }
  if (type.is(TypeKind::map)) {
    std::sort(parts.begin(), parts.end());
    // The smaller map comes first, whatever its keys.
    parts.insert(parts.begin(), Value(std::ssize(parts)));
  }
  return Value(std::move(parts));
}

}  // namespace

bool holds_map(const Type& type) {
  return type.is(TypeKind::map) || std::ranges::any_of(type.fields(), holds_map, &Field::type);
}

Vector equal_rows(const Vector& a, const Vector& b) {
  return test_rows<Equal>(a, b, false);
}

int compare_as(const Type& type, const Value& a, const Value& b) {
  return holds_map(type) ? compare(with_sorted_maps(type, a), with_sorted_maps(type, b)) : compare(a, b);
}

void add_comparisons(FunctionRegistry& registry) {
  add_comparison(registry, {{"=", "=="}, "a = b", "Whether the values are equal."}, equal_rows);
  add_comparison(registry, {{"<=>"}, "a <=> b", "Whether the values are equal or both NULL. Never NULL."},
                 null_safe_equal_rows);
  add_comparison(registry, {{"<>", "!="}, "a <> b", "Whether the values differ."},
                 [](const Vector& a, const Vector& b) { return test_rows<Equal>(a, b, true); });
  add_comparison(registry, {{"<"}, "a < b", "Whether `a` is less than `b`."},
                 [](const Vector& a, const Vector& b) { return test_rows<Less>(a, b, false); });
  add_comparison(registry, {{">"}, "a > b", "Whether `a` is greater than `b`."},
                 [](const Vector& a, const Vector& b) { return test_rows<Less>(b, a, false); });
  add_comparison(registry, {{"<="}, "a <= b", "Whether `a` is at most `b`."},
                 [](const Vector& a, const Vector& b) { return test_rows<Less>(b, a, true); });
  add_comparison(registry, {{">="}, "a >= b", "Whether `a` is at least `b`."},
                 [](const Vector& a, const Vector& b) { return test_rows<Less>(a, b, true); });
  registry.add(ScalarFunction{
      {.names = {"$clamped_decimal"},
       .usage = "$clamped_decimal(decimal, scale)",
       .description =
           "A cast for comparing: a number that is too long for the scale becomes the longest that fits.",
       .strict = true},
      bind_clamped_decimal});
}

}  // namespace hq
