#pragma once

#include <span>
#include <string>
#include <string_view>

namespace hq {

/// The number of insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
size_t typing_distance(std::string_view a, std::string_view b);

/// " Did you mean 'x'?" for the candidate nearest to a misspelt `name`, or nothing when none is near.
std::string did_you_mean(std::string_view name, std::span<const std::string> candidates);

}  // namespace hq
