#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "hq/catalog.hpp"

namespace hq::hms {

/// Takes one value a partition key.
using PartitionTest = std::function<bool(const std::vector<std::string>& values)>;

/// The metastore's language for choosing partitions: `day >= "2024-03" and (n = 1 or n in (3, 4))`. An empty
/// filter passes all. Throws an `hq::Error` for anything else.
PartitionTest parse_partition_filter(std::string_view filter, const std::vector<ColumnDefinition>& keys);

/// Whether all of `text` matches `pattern`, in which `.*` and `%` stand for any text, and `.` and `_` for any
/// one character, unless a backslash precedes them.
bool matches_like(std::string_view text, std::string_view pattern);

}  // namespace hq::hms
