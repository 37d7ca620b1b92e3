#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "actors/compiler/analyzer/analysis.hpp"

// A grouping set is known by its GROUPING__ID: one bit a key, the first key's the highest, and set where the
// key is left out.
namespace hq {

inline constexpr size_t max_grouping_keys = 64;

/// The id of the set that has the keys at these places.
uint64_t grouping_id(std::span<const size_t> kept, size_t keys);
std::vector<uint64_t> rollup_ids(size_t keys);
/// Throws for too many keys.
std::vector<uint64_t> cube_ids(size_t keys, SourceRange range);

/// Groups `input` once for each set. The output is that of `group_by`, with `id` after the keys.
PlanPtr group_by_sets(PlanPtr input, GroupBy group_by, std::span<const uint64_t> sets, const Column& id,
                      Analysis& analysis);

}  // namespace hq
