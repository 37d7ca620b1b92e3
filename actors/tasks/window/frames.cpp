#include "actors/tasks/window/frames.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/calendar.hpp"
#include "core/decimal.hpp"

namespace hq {
namespace {

using BoundKind = FrameBound::Kind;
using Side = uint32_t RowRange::*;

constexpr Int128 farthest = static_cast<Int128>(~UInt128{0} >> 1);

/// How far a bound lies after the current row.
int64_t signed_amount(const FrameBound& bound) {
  return bound.kind == BoundKind::preceding   ? -bound.amount
         : bound.kind == BoundKind::following ? bound.amount
                                              : 0;
}

Int128 exact_distance(Int128 from, Int128 to) {
  Int128 distance = 0;
  return !__builtin_sub_overflow(to, from, &distance) ? distance : to > from ? farthest : -farthest;
}

/// NaN lies infinitely far beyond every number.
double floating_distance(double from, double to) {
  if (from == to || (std::isnan(from) && std::isnan(to))) {
    return 0;
  }
  constexpr double infinity = std::numeric_limits<double>::infinity();
  return std::isnan(to) ? infinity : std::isnan(from) ? -infinity : to - from;
}

/// Finds one side of every frame.
class FrameSide {
 public:
  FrameSide(const Partitions& partitions, std::vector<RowRange>& frames, Side side)
      : partitions_(partitions), frames_(frames), side_(side) {}

  void find(const FrameBound& bound, bool by_rows, std::span<const SortKey> order) {
    if (bound.kind == BoundKind::unbounded_preceding || bound.kind == BoundKind::unbounded_following) {
      set_to_partition();
    } else if (by_rows) {
      set_by_rows(signed_amount(bound));
    } else {
      const int64_t amount = signed_amount(bound);
      stops_past_ = is_end() ? amount >= 0 : amount > 0;
      set_to_peers();
      if (amount != 0) {
        set_by_key(amount, order.front().ascending);
      }
    }
  }

 private:
  bool is_end() const { return side_ == &RowRange::end; }

  void set_to_partition() {
    for (const RowRange partition : partitions_.ranges) {
      for (uint32_t row = partition.begin; row < partition.end; ++row) {
        frames_[row].*side_ = partition.*side_;
      }
    }
  }

  void set_by_rows(int64_t amount) {
    const int64_t offset = std::min<int64_t>(amount, UINT32_MAX) + (is_end() ? 1 : 0);
    for (const RowRange partition : partitions_.ranges) {
      for (uint32_t row = partition.begin; row < partition.end; ++row) {
        frames_[row].*side_ =
            static_cast<uint32_t>(std::clamp<int64_t>(row + offset, partition.begin, partition.end));
      }
    }
  }

  void set_to_peers() {
    for (size_t row = 0; row < partitions_.rows; ++row) {
      frames_[row].*side_ = stops_past_ ? partitions_.peers[row].end : partitions_.peers[row].begin;
    }
  }

  /// Text and booleans have no distances; as in Hive, their frames stay at the peers.
  void set_by_key(int64_t amount, bool ascending) {
    const Vector& key = partitions_.order_keys.front();
    if (key.storage() == Storage::float64) {
      const double* values = key.values<double>();
      sweep(static_cast<double>(amount), ascending,
            [=](uint32_t from, uint32_t to) { return floating_distance(values[from], values[to]); });
    } else if (key.storage() == Storage::int64 || key.storage() == Storage::int128) {
      const bool in_nanos = key.type().storage() == Storage::int128 && !key.type().is(TypeKind::decimal);
      const Int128 one = power_of_ten(key.type().scale());
      sweep(Int128{amount} * (in_nanos ? nanos_per_second : 1), ascending, [&](uint32_t from, uint32_t to) {
        const Int128 distance = exact_distance(key.decimal_at(from), key.decimal_at(to));
        // Hive drops the fraction of a distance between decimals.
        return one == 1 ? distance : distance / one;
      });
    }
  }

  /// A NULL key is at no distance from any other, so those rows stay at their peers.
  template <class Number, class Distance>
  void sweep(Number amount, bool ascending, Distance distance) {
    const Vector& key = partitions_.order_keys.front();
    for (RowRange valued : partitions_.ranges) {
      if (key.is_null(valued.begin)) {
        valued.begin = partitions_.peers[valued.begin].end;
      } else if (key.is_null(valued.end - 1)) {
        valued.end = partitions_.peers[valued.end - 1].begin;
        // As in Hive, NULLs that sort last also precede one another.
        for (uint32_t row = valued.end; is_end() && row < partitions_.peers[valued.end].end; ++row) {
          frames_[row].end = partitions_.peers[row].end;
        }
      }
      uint32_t edge = valued.begin;
      for (uint32_t row = valued.begin; row < valued.end; ++row) {
        for (; edge < valued.end; ++edge) {
          const Number ahead = ascending ? distance(row, edge) : distance(edge, row);
          if (stops_past_ ? ahead > amount : ahead >= amount) {
            break;
          }
        }
        frames_[row].*side_ = edge;
      }
    }
  }

  const Partitions& partitions_;
  std::vector<RowRange>& frames_;
  Side side_;
  /// Whether the side lies after the rows at exactly its distance. Hive leaves those rows out of a frame that
  /// starts at FOLLOWING or ends at PRECEDING.
  bool stops_past_ = false;
};

}  // namespace

void warn_of_odd_frame(const Window& window, const WindowCall& call, Warnings& warnings) {
  const int64_t start = signed_amount(call.start);
  const int64_t end = signed_amount(call.end);
  if (call.by_rows || (start == 0 && end == 0)) {
    return;
  }
  if (start > 0 || end < 0) {
    warnings.add({.text = "As in Hive, a RANGE frame that starts at n FOLLOWING or ends at n PRECEDING "
                          "leaves out the rows at a distance of exactly n"});
  }
  if (window.order_by.front().expr->type.scale() > 0) {
    warnings.add({.text = "As in Hive, a RANGE frame drops the fraction of a distance between decimals. "
                          "Order by a double to keep it"});
  }
}

std::vector<RowRange> find_frames(const Window& window, const WindowCall& call,
                                  const Partitions& partitions) {
  std::vector<RowRange> frames(partitions.rows);
  FrameSide(partitions, frames, &RowRange::begin).find(call.start, call.by_rows, window.order_by);
  FrameSide(partitions, frames, &RowRange::end).find(call.end, call.by_rows, window.order_by);
  for (RowRange& frame : frames) {
    frame.end = std::max(frame.begin, frame.end);
  }
  return frames;
}

}  // namespace hq
