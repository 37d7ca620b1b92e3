#include "core/functions/aggregates/totals.hpp"

#include "core/functions/aggregates/value_loop.hpp"
#include "core/text_conversion.hpp"

namespace hq {
namespace {

Int128 add_or_overflow(Int128 a, Int128 b) {
  Int128 sum = 0;
  const bool lost = a == ExactTotals::overflowed || b == ExactTotals::overflowed;
  return lost || __builtin_add_overflow(a, b, &sum) ? ExactTotals::overflowed : sum;
}

}  // namespace

void ExactTotals::add(const Vector& values, std::span<const uint32_t> groups) {
  Total* totals = narrow_.data();
  const uint32_t* group_of = groups.data();
  if (values.storage() == Storage::int128) {
    excess_.resize(narrow_.size());
    Int128* excess = excess_.data();
    for_each_value<Int128>(values, groups.size(), [=](size_t row, Int128 value) {
      excess[group_of[row]] = add_or_overflow(excess[group_of[row]], value);
      ++totals[group_of[row]].count;
    });
  } else if (narrow_.size() == 1) {
    add_narrow_to_only_group(values, groups.size());
  } else {
    for_each_value<int64_t>(values, groups.size(), [=, this](size_t row, int64_t value) {
      Total& total = totals[group_of[row]];
      int64_t sum = 0;
      if (__builtin_add_overflow(total.sum, value, &sum)) [[unlikely]] {
        add_excess(group_of[row], total.sum);
        sum = value;
      }
      total.sum = sum;
      ++total.count;
    });
  }
}

// The halves of the values are summed apart: neither sum can overflow in a batch, so the loop vectorizes.
void ExactTotals::add_narrow_to_only_group(const Vector& values, size_t rows) {
  int64_t high = 0;
  uint64_t low = 0;
  int64_t count = 0;
  for_each_value<int64_t>(values, rows, [&](size_t, int64_t value) {
    high += value >> 32;
    low += static_cast<uint32_t>(value);
    ++count;
  });
  add_excess(0, (Int128{high} << 32) + low);
  narrow_[0].count += count;
}

[[gnu::noinline]] void ExactTotals::add_excess(size_t group, Int128 value) {
  excess_.resize(narrow_.size());
  excess_[group] = add_or_overflow(excess_[group], value);
}

Int128 ExactTotals::wide_sum(size_t group) const {
  return add_or_overflow(excess_[group], narrow_[group].sum);
}

void FloatingTotals::add(const Vector& values, std::span<const uint32_t> groups) {
  Total* totals = totals_.data();
  const uint32_t* group_of = groups.data();
  if (values.storage() == Storage::string) {
    for_each_value<StringRef>(values, groups.size(), [=](size_t row, const StringRef& text) {
      totals[group_of[row]].sum += parse_double(text.view()).value_or(0);
      ++totals[group_of[row]].count;
    });
  } else if (totals_.size() == 1) {
    double sum = totals[0].sum;
    int64_t count = totals[0].count;
    for_each_value<double>(values, groups.size(), [&](size_t, double value) {
      sum += value;
      ++count;
    });
    totals[0] = {sum, count};
  } else {
    for_each_value<double>(values, groups.size(), [=](size_t row, double value) {
      totals[group_of[row]].sum += value;
      ++totals[group_of[row]].count;
    });
  }
}

}  // namespace hq
