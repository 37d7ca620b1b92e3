#pragma once

#include <span>
#include <string>
#include <vector>

#include "actors/messages/catalog_requests.hpp"
#include "core/expr.hpp"

namespace hq {

/// The names that start with `prefix`.
NameRange names_starting_with(const std::string& prefix);

/// Ranges that hold every partition below one of `parents` whose value of `key` can meet `condition`, and
/// possibly others. Each parent is a name's beginning up to the value, as `year=2024/month=`.
std::vector<NameRange> candidate_ranges(std::span<const std::string> parents, const Column& key,
                                        const Expr& condition);

}  // namespace hq
