#include "actors/compiler/optimizer/rules/partition_ranges.hpp"

#include <algorithm>
#include <optional>
#include <string_view>

#include "actors/messages/partition_name.hpp"

namespace hq {
namespace {

/// Beyond so many, seeking each range costs more than reading all names.
constexpr size_t max_ranges = 100'000;
constexpr uint64_t max_enumerated_integers = 1000;

/// Both ends are included; one that is missing is open.
template <class T>
struct KeyInterval {
  std::optional<T> low;
  std::optional<T> high;
};

/// Finds intervals that hold all values of a key which meet a condition.
template <class T>
class KeyIntervals {
 public:
  using Intervals = std::vector<KeyInterval<T>>;

  explicit KeyIntervals(const Column& key) : key_(key) {}

  Intervals of(const Expr& condition) const {
    if (condition.is_call("and") || condition.is_call("or")) {
      return of_terms(condition);
    }
    const std::vector<ExprPtr>& operands = condition.arguments;
    if (operands.size() == 2 && is_bound(operands[0]) && is_key(*operands[1])) {
      return of_comparison(condition.name, bound(*operands[0]), /*mirrored=*/true);
    }
    if (operands.size() < 2 || !is_key(*operands[0]) ||
        !std::all_of(operands.begin() + 1, operands.end(), is_bound)) {
      return everything();
    }
    if (condition.is_call("in")) {
      Intervals points;
      for (size_t i = 1; i < operands.size(); ++i) {
        points.push_back({bound(*operands[i]), bound(*operands[i])});
      }
      return points;
    }
    if (condition.is_call("between") && operands.size() == 3) {
      return {{bound(*operands[1]), bound(*operands[2])}};
    }
    return of_comparison(condition.name, bound(*operands[1]), /*mirrored=*/false);
  }

 private:
  static constexpr bool is_text = std::is_same_v<T, std::string>;

  static Intervals everything() { return Intervals(1); }
  static bool fits(const Type& type) { return is_text ? type.is(TypeKind::string) : type.is_integral(); }
  static bool is_bound(const ExprPtr& expr) {
    return expr->is_constant() && !expr->value.is_null() && fits(expr->type);
  }

  static T bound(const Expr& constant) {
    if constexpr (is_text) {
      return constant.value.as_string();
    } else {
      return constant.value.as_int64();
    }
  }

  bool is_key(const Expr& expr) const {
    const bool widened = expr.is_call("cast") && fits(expr.type) && expr.type.kind() >= key_.type.kind();
    const Expr& inner = widened ? *expr.arguments.front() : expr;
    return inner.is_column() && inner.column == key_.id;
  }

  static Intervals of_comparison(std::string_view name, const T& value, bool mirrored) {
    if (name == "=" || name == "<=>") {
      return {{value, value}};
    }
    const bool less = name == "<" || name == "<=";
    if (!less && name != ">" && name != ">=") {
      return everything();
    }
    return {less != mirrored ? KeyInterval<T>{std::nullopt, value} : KeyInterval<T>{value, std::nullopt}};
  }

  Intervals of_terms(const Expr& call) const {
    const bool all = call.is_call("and");
    Intervals result = all ? everything() : Intervals();
    for (const ExprPtr& term : call.arguments) {
      const Intervals more = of(*term);
      if (!all) {
        result.insert(result.end(), more.begin(), more.end());
      } else if (result.size() * more.size() <= max_ranges) {
        result = intersection(result, more);
      }
    }
    return result;
  }

  static Intervals intersection(const Intervals& left, const Intervals& right) {
    Intervals common;
    for (const KeyInterval<T>& a : left) {
      for (const KeyInterval<T>& b : right) {
        KeyInterval<T> both{std::max(a.low, b.low), !a.high || (b.high && b.high < a.high) ? b.high : a.high};
        if (!both.high || both.low <= both.high) {
          common.push_back(std::move(both));
        }
      }
    }
    return common;
  }

  const Column& key_;
};

/// Ranges of what follows `key=` in a name, or nothing for all of it. An empty `to` is open.
using ValueRanges = std::optional<std::vector<NameRange>>;

/// This value, with whatever follows it in a name; '/', '.', ' ' and '%' all come before '0'.
NameRange range_of_value(const std::string& escaped) {
  return {escaped, escaped + '0'};
}

/// The start of a bound that is written in a name as it is.
std::string unescaped_start(const std::string& bound) {
  const std::string escaped = escape_path_name(bound);
  return escaped.substr(0, escaped.find('%'));
}

ValueRanges text_ranges(const Column& key, const Expr& condition) {
  std::vector<NameRange> ranges;
  for (const auto& [low, high] : KeyIntervals<std::string>(key).of(condition)) {
    if (low && low == high) {
      ranges.push_back(range_of_value(escape_path_name(*low)));
      continue;
    }
    const std::string first = unescaped_start(low.value_or(""));
    const std::string last = unescaped_start(high.value_or(""));
    ranges.push_back({first, names_starting_with(last).to});
    // Names are ordered as their values are, but for escapes and the '/' that ends a value.
    for (const std::string& bound : {first, last}) {
      for (size_t size = 0; size < bound.size(); ++size) {
        ranges.push_back(names_starting_with(bound.substr(0, size) + '%'));
        ranges.push_back(names_starting_with(bound.substr(0, size) + '/'));
      }
    }
  }
  return ranges;
}

ValueRanges integer_ranges(const Column& key, const Expr& condition) {
  // Zero, negative numbers, and the spellings that MSCK may have recorded, such as 07.
  std::vector<NameRange> ranges{{"", "1"}};
  for (const auto& [low, high] : KeyIntervals<int64_t>(key).of(condition)) {
    const int64_t first = std::max<int64_t>(low.value_or(1), 1);
    if (high && *high < first) {
      continue;
    }
    // Numbers in the order of their digits are not in the order of their size, so each needs its own range.
    if (!high || static_cast<uint64_t>(*high - first) > max_enumerated_integers ||
        ranges.size() > max_ranges) {
      return std::nullopt;
    }
    for (int64_t step = 0; step <= *high - first; ++step) {
      ranges.push_back(range_of_value(std::to_string(first + step)));
    }
  }
  return ranges;
}

ValueRanges value_ranges(const Column& key, const Expr& condition) {
  if (key.type.is(TypeKind::string)) {
    return text_ranges(key, condition);
  }
  return key.type.is_integral() ? integer_ranges(key, condition) : std::nullopt;
}

}  // namespace

NameRange names_starting_with(const std::string& prefix) {
  std::string after = prefix.substr(0, prefix.find_last_not_of('\xFF') + 1);
  if (!after.empty()) {
    after.back() = static_cast<char>(static_cast<unsigned char>(after.back()) + 1);
  }
  return {prefix, after};
}

std::vector<NameRange> candidate_ranges(std::span<const std::string> parents, const Column& key,
                                        const Expr& condition) {
  const ValueRanges values = value_ranges(key, condition);
  std::vector<NameRange> ranges;
  for (const std::string& parent : parents) {
    const NameRange all = names_starting_with(parent);
    if (!values || values->size() * parents.size() > max_ranges) {
      ranges.push_back(all);
      continue;
    }
    for (const NameRange& value : *values) {
      ranges.push_back({parent + value.from, value.to.empty() ? all.to : parent + value.to});
    }
  }
  return ranges;
}

}  // namespace hq
