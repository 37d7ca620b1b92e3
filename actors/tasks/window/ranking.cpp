#include <type_traits>

#include "actors/tasks/window/window_kernel.hpp"

namespace hq {
namespace {

/// Where a row stands in its partition, all counted from 0.
struct Standing {
  int64_t row = 0;
  int64_t rows = 0;
  int64_t first_peer = 0;
  int64_t peers_end = 0;
  int64_t peer_group = 0;
};

template <class Formula>
WindowKernel rank_by(Formula formula) {
  using Result = std::invoke_result_t<Formula, Standing>;
  return [formula](const Partitions& partitions, std::span<const Vector> /*arguments*/) {
    Vector result = Vector::allocate(std::is_same_v<Result, double> ? TypeKind::float64 : TypeKind::integer,
                                     partitions.rows);
    Result* values = result.mutable_values<Result>();
    for (const RowRange partition : partitions.ranges) {
      int64_t peer_group = -1;
      for (uint32_t row = partition.begin; row < partition.end; ++row) {
        const RowRange peers = partitions.peers[row];
        peer_group += peers.begin == row ? 1 : 0;
        values[row] = formula(Standing{row - partition.begin, partition.size(), peers.begin - partition.begin,
                                       peers.end - partition.begin, peer_group});
      }
    }
    return result;
  };
}

double share(int64_t part, int64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

/// Where the rows do not divide evenly, the first tiles get one more.
int64_t tile_of(Standing standing, int64_t tiles) {
  const int64_t size = standing.rows / tiles;
  const int64_t larger_tiles = standing.rows % tiles;
  const bool is_in_larger = standing.row < larger_tiles * (size + 1);
  return 1 + (is_in_larger ? standing.row / (size + 1) : (standing.row - larger_tiles) / size);
}

}  // namespace

WindowKernel ranking_kernel(const WindowCall& call) {
  if (call.function == "row_number") {
    return rank_by([](Standing standing) { return standing.row + 1; });
  }
  if (call.function == "rank") {
    return rank_by([](Standing standing) { return standing.first_peer + 1; });
  }
  if (call.function == "dense_rank") {
    return rank_by([](Standing standing) { return standing.peer_group + 1; });
  }
  if (call.function == "percent_rank") {
    return rank_by([](Standing standing) { return share(standing.first_peer, standing.rows - 1); });
  }
  if (call.function == "cume_dist") {
    return rank_by([](Standing standing) { return share(standing.peers_end, standing.rows); });
  }
  if (call.function == "ntile") {
    const int64_t tiles = call.arguments[0]->value.as_int64();
    return rank_by([tiles](Standing standing) { return tile_of(standing, tiles); });
  }
  return nullptr;
}

}  // namespace hq
