#include "core/spelling.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "core/ascii.hpp"

namespace hq {

size_t typing_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> before_last(b.size() + 1);
  std::vector<size_t> last(b.size() + 1);
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    before_last.swap(last);
    last.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before_last[j - 2] + 1);
      }
    }
  }
  return row.back();
}

std::string did_you_mean(std::string_view name, std::span<const std::string> candidates) {
  // No name that anyone types is longer, and the distance costs the product of the lengths.
  constexpr size_t longest_name = 256;
  if (name.size() > longest_name) {
    return "";
  }
  const std::string wanted = to_lower(name);
  size_t best_distance = std::min(name.size(), 2 + name.size() / 4);
  const std::string* best = nullptr;
  for (const std::string& candidate : candidates) {
    const size_t distance = typing_distance(wanted, to_lower(candidate));
    if (distance < best_distance) {
      best_distance = distance;
      best = &candidate;
    }
  }
  return best == nullptr ? "" : " Did you mean '" + *best + "'?";
}

}  // namespace hq
