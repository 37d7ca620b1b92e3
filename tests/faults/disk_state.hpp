#pragma once

#include <map>
#include <string>

namespace hq {

/// The content of each file below a folder, `/` for each folder, and each record of the catalog. Times and
/// the names of statements are left out, so that two runs of a statement give equal states.
using DiskState = std::map<std::string, std::string>;

/// `root` holds the folder `warehouse`. Nothing is recovered.
DiskState read_disk_state(const std::string& root);

/// The first key in which they differ, with both values; empty if they are equal.
std::string first_difference(const DiskState& found, const DiskState& expected);

}  // namespace hq
