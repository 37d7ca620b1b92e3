#include "actors/compiler/optimizer/cost/column_profile.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

#include "core/hashing.hpp"

namespace hq {
namespace {

/// An estimate this close to the span of an integer column means that the column fills its span.
constexpr double dense_factor = 2.5;

/// Equal neighbours in a file say nothing about the rest of it, so each stretch of them counts once.
struct Repeats {
  double values = 0;
  double seen_once = 0;
  double seen_twice = 0;
  /// Between neighbours in a run.
  double changes = 0;
};

Repeats count_repeats(const Vector& column, std::span<const size_t> run_starts) {
  std::vector<uint64_t> hashes(column.size());
  hash_rows({&column, 1}, hashes);
  std::vector<std::pair<uint64_t, uint32_t>> counts(std::bit_ceil(2 * hashes.size() + 1));
  Repeats repeats;
  std::optional<uint64_t> previous;
  for (size_t row = 0, run = 0; row < hashes.size(); ++row) {
    for (; run < run_starts.size() && run_starts[run] == row; ++run) {
      previous.reset();
    }
    if (column.is_null(row) || previous == hashes[row]) {
      continue;
    }
    repeats.changes += previous ? 1 : 0;
    previous = hashes[row];
    size_t slot = hashes[row] & (counts.size() - 1);
    while (counts[slot].second != 0 && counts[slot].first != hashes[row]) {
      slot = (slot + 1) & (counts.size() - 1);
    }
    counts[slot] = {hashes[row], counts[slot].second + 1};
  }
  for (const auto& [hash, count] : counts) {
    repeats.values += count > 0 ? 1 : 0;
    repeats.seen_once += count == 1 ? 1 : 0;
    repeats.seen_twice += count == 2 ? 1 : 0;
  }
  return repeats;
}

/// The values that are not NULL, if they are whole numbers or dates.
std::vector<double> integers_of(const Vector& column) {
  std::vector<double> integers;
  if (column.type().is_integral() || column.type().is(TypeKind::date)) {
    for (size_t row = 0; row < column.size(); ++row) {
      if (!column.is_null(row)) {
        integers.push_back(static_cast<double>(column.at<int64_t>(row)));
      }
    }
  }
  return integers;
}

/// `span` counts the integers from the column's least to its greatest, and is 0 if that is not known.
double estimate_distinct(const RowSample& sample, const Repeats& repeats, double span) {
  const double neighbours =
      std::max(1.0, static_cast<double>(sample.rows.rows) - static_cast<double>(sample.run_starts.size()));
  double distinct = sample.estimated_rows * std::max(repeats.changes, 0.5) / neighbours;
  if (repeats.seen_once < repeats.values) {
    // Chao's estimator.
    const double unseen = repeats.seen_once * (repeats.seen_once - 1) / (2 * (repeats.seen_twice + 1));
    distinct = std::min(distinct, repeats.values + unseen);
  }
  if (span > 0 && distinct > repeats.values && distinct * dense_factor > span) {
    distinct = span;
  }
  return std::max(repeats.values, std::min(distinct, sample.estimated_rows));
}

/// The values of a sorted column at even steps through the table. A single run, which is the start of a file
/// that cannot be entered elsewhere, is taken to go on as it began.
std::vector<double> knots_of(const RowSample& sample, std::span<const double> sorted) {
  const size_t runs = sample.run_starts.size();
  if (runs == 1) {
    const double stretch = sample.estimated_rows / static_cast<double>(sample.rows.rows);
    return {sorted.front(), sorted.front() + (sorted.back() - sorted.front()) * stretch};
  }
  std::vector<double> knots;
  for (size_t run = 0; run < runs; ++run) {
    knots.push_back(sorted[(sorted.size() - 1) * run / (runs - 1)]);
  }
  return knots;
}

/// A row gets the same place in each sorted column of a table, so these stay in step with each other.
Vector spread_evenly(const Vector& column, std::span<const double> knots) {
  // Its multiples cover the unit interval evenly, in an order that no other column follows.
  constexpr double golden_ratio = 0.6180339887498949;
  // Keeps an extrapolated value within what a bigint, or the calendar, can take.
  const double limit = column.type().is(TypeKind::date) ? 2e6 : 9e18;
  Vector spread = Vector::allocate(column.type(), column.size());
  for (size_t row = 0; row < column.size(); ++row) {
    const double turns = static_cast<double>(row) * golden_ratio;
    const double place = (turns - std::floor(turns)) * static_cast<double>(knots.size() - 1);
    const auto knot = static_cast<size_t>(place);
    const double value = std::lerp(knots[knot], knots[knot + 1], place - static_cast<double>(knot));
    spread.mutable_values<int64_t>()[row] = std::llround(std::clamp(value, -limit, limit));
    if (column.is_null(row)) {
      spread.set_null(row);
    }
  }
  return spread;
}

}  // namespace

ColumnProfile profile_column(const RowSample& sample, size_t column) {
  const Vector& values = sample.rows.columns[column];
  const Repeats repeats = count_repeats(values, sample.run_starts);
  if (sample.complete || repeats.values == 0) {
    return {values, std::max(1.0, repeats.values)};
  }
  const std::vector<double> integers = integers_of(values);
  if (integers.empty()) {
    return {values, estimate_distinct(sample, repeats, 0)};
  }
  if (!std::ranges::is_sorted(integers)) {
    const auto [least, most] = std::ranges::minmax(integers);
    return {values, estimate_distinct(sample, repeats, most - least + 1)};
  }
  const std::vector<double> knots = knots_of(sample, integers);
  return {spread_evenly(values, knots), estimate_distinct(sample, repeats, knots.back() - knots.front() + 1)};
}

}  // namespace hq
