#include "core/functions/aggregates/histogram.hpp"

#include <algorithm>
#include <cmath>

namespace hq {
namespace {

using Bin = Histogram::Bin;

/// NaN is last.
bool precedes(const Bin& a, const Bin& b) {
  return a.value < b.value || (std::isnan(b.value) && !std::isnan(a.value));
}

Bin merged(const Bin& a, const Bin& b) {
  const double weight = a.weight + b.weight;
  return {(a.value * (a.weight / weight)) + (b.value / weight * b.weight), weight};
}

double gap(const Bin& low, const Bin& high) {
  return std::isnan(high.value) ? INFINITY : high.value - low.value;
}

/// Merges up to `count` of the closest pairs of neighbours in one sweep.
void merge_close_pairs(std::vector<Bin>& bins, size_t count) {
  std::vector<double> gaps(bins.size() - 1);
  for (size_t i = 0; i < gaps.size(); ++i) {
    gaps[i] = gap(bins[i], bins[i + 1]);
  }
  const auto widest = gaps.begin() + static_cast<ptrdiff_t>(count - 1);
  std::nth_element(gaps.begin(), widest, gaps.end());
  size_t kept = 0;
  for (size_t i = 0; i < bins.size(); ++i) {
    if (count > 0 && i + 1 < bins.size() && gap(bins[i], bins[i + 1]) <= *widest) {
      bins[kept++] = merged(bins[i], bins[i + 1]);
      ++i;
      --count;
    } else {
      bins[kept++] = bins[i];
    }
  }
  bins.resize(kept);
}

void tidy(std::vector<Bin>& bins, size_t max_bins) {
  std::sort(bins.begin(), bins.end(), precedes);
  size_t kept = 0;
  for (const Bin& bin : bins) {
    if (kept > 0 && !precedes(bins[kept - 1], bin)) {
      bins[kept - 1].weight += bin.weight;
    } else {
      bins[kept++] = bin;
    }
  }
  bins.resize(kept);
  while (bins.size() > max_bins) {
    merge_close_pairs(bins, std::min(bins.size() - max_bins, bins.size() / 2));
  }
}

}  // namespace

void Histogram::add(double value, double weight) {
  const Bin bin{value, weight};
  if (max_bins_ > max_eager_bins) {
    bins_.push_back(bin);
    if (bins_.size() >= 2 * max_bins_) {
      tidy(bins_, max_bins_);
    }
    return;
  }
  const auto place = std::lower_bound(bins_.begin(), bins_.end(), bin, precedes);
  if (place != bins_.end() && !precedes(bin, *place)) {
    place->weight += weight;
    return;
  }
  bins_.insert(place, bin);
  if (bins_.size() > max_bins_) {
    merge_closest_pair();
  }
}

std::vector<Bin> Histogram::bins() const {
  std::vector<Bin> bins = bins_;
  tidy(bins, max_bins_);
  return bins;
}

void Histogram::merge_closest_pair() {
  size_t closest = 0;
  double smallest = gap(bins_[0], bins_[1]);
  int equally_close = 1;
  for (size_t i = 1; i + 1 < bins_.size(); ++i) {
    const double distance = gap(bins_[i], bins_[i + 1]);
    if (distance < smallest) {
      closest = i;
      smallest = distance;
      equally_close = 1;
    } else if (distance == smallest) {
      ++equally_close;
      closest = ties_.next_double() <= 1.0 / equally_close ? i : closest;
    }
  }
  bins_[closest] = merged(bins_[closest], bins_[closest + 1]);
  bins_.erase(bins_.begin() + static_cast<ptrdiff_t>(closest + 1));
}

}  // namespace hq
