#include <algorithm>
#include <array>

#include "actors/tasks/window/frames.hpp"
#include "actors/tasks/window/window_kernel.hpp"
#include "core/functions/kernel_results.hpp"

// Functions that fetch a value from another row.
namespace hq {
namespace {

constexpr uint32_t no_row = UINT32_MAX;

/// Row i is row `sources[i]` of `values`; for `no_row` it is row i of `defaults`, or else NULL.
Vector fetch_rows(const Vector& values, Selection sources, const Vector* defaults) {
  const size_t rows = sources.size();
  if (defaults == nullptr) {
    std::vector<uint8_t> missing(rows);
    for (size_t row = 0; row < rows; ++row) {
      missing[row] = sources[row] == no_row ? 1 : 0;
      sources.data()[row] = sources[row] == no_row ? 0 : sources[row];
    }
    return values.select(sources).with_nulls(missing.data());
  }
  std::vector<uint32_t> found;
  std::vector<uint32_t> missing;
  for (uint32_t row = 0; row < rows; ++row) {
    (sources[row] == no_row ? missing : found).push_back(row);
  }
  std::array<ResultPiece, 2> pieces{{{Selection::of(found)}, {Selection::of(missing)}}};
  pieces[0].values = values.select(sources.select(pieces[0].rows));
  pieces[1].values = defaults->select(pieces[1].rows);
  return assemble(values.type(), rows, pieces);
}

WindowKernel shift_by(int64_t offset) {
  return [offset](const Partitions& partitions, std::span<const Vector> arguments) {
    Selection sources(partitions.rows);
    for (const RowRange partition : partitions.ranges) {
      for (uint32_t row = partition.begin; row < partition.end; ++row) {
        const int64_t source = row + offset;
        sources.data()[row] =
            source >= partition.begin && source < partition.end ? static_cast<uint32_t>(source) : no_row;
      }
    }
    return fetch_rows(arguments[0], std::move(sources), arguments.size() == 3 ? &arguments[2] : nullptr);
  };
}

/// By row, the nearest row that is not NULL: from it on, or up to it.
std::vector<uint32_t> nearest_values(const Vector& values, bool forwards) {
  std::vector<uint32_t> nearest(values.size());
  uint32_t latest = no_row;
  for (size_t step = 0; step < nearest.size(); ++step) {
    const auto row = static_cast<uint32_t>(forwards ? nearest.size() - 1 - step : step);
    latest = values.is_null(row) ? latest : row;
    nearest[row] = latest;
  }
  return nearest;
}

Vector frame_edges(const Vector& values, std::span<const RowRange> frames, bool first, bool skips_nulls) {
  const std::vector<uint32_t> nearest = skips_nulls ? nearest_values(values, first) : std::vector<uint32_t>();
  Selection sources(frames.size());
  std::transform(frames.begin(), frames.end(), sources.data(), [&](RowRange frame) {
    if (frame.empty()) {
      return no_row;
    }
    const uint32_t edge = first ? frame.begin : frame.end - 1;
    const uint32_t source = skips_nulls ? nearest[edge] : edge;
    return source >= frame.begin && source < frame.end ? source : no_row;
  });
  return fetch_rows(values, std::move(sources), nullptr);
}

}  // namespace

WindowKernel navigation_kernel(const Window& window, const WindowCall& call) {
  if (call.function == "lead" || call.function == "lag") {
    const int64_t distance = call.arguments.size() > 1 ? call.arguments[1]->value.as_int64() : 1;
    return shift_by(call.function == "lead" ? distance : -distance);
  }
  if (call.function != "first_value" && call.function != "last_value") {
    return nullptr;
  }
  const bool first = call.function == "first_value";
  const bool skips_nulls = call.arguments.size() > 1 && call.arguments[1]->value == Value(true);
  return
      [&window, &call, first, skips_nulls](const Partitions& partitions, std::span<const Vector> arguments) {
        return frame_edges(arguments[0], find_frames(window, call, partitions), first, skips_nulls);
      };
}

}  // namespace hq
