#include "core/batch.hpp"

#include <algorithm>
#include <utility>

namespace hq {

Batch Batch::select(const Selection& chosen) const {
  Batch result{.rows = chosen.size()};
  result.columns.reserve(columns.size());
  // Columns that came through the same filters and joins share their indices, which are then composed once.
  std::vector<std::pair<const uint32_t*, Selection>> composed;
  for (const Vector& column : columns) {
    if (column.form() != Form::dictionary) {
      result.columns.push_back(column.select(chosen));
      continue;
    }
    const uint32_t* indices = column.indices().data();
    auto known = std::ranges::find_if(composed, [&](const auto& entry) { return entry.first == indices; });
    if (known == composed.end()) {
      known = composed.emplace(composed.end(), indices, column.indices().select(chosen));
    }
    result.columns.push_back(column.with_slots(known->second));
  }
  return result;
}

Batch Batch::slice(size_t begin, size_t count) const {
  Batch result{.rows = count};
  result.columns.reserve(columns.size());
  for (const Vector& column : columns) {
    result.columns.push_back(column.slice(begin, count));
  }
  return result;
}

}  // namespace hq
