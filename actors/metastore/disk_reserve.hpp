#pragma once

#include <string>

// A file that holds some room back. Dropping a table needs a little before it frees a lot, and so would not
// work on a full disk. Neither call fails.
namespace hq {

/// Makes the file, if it is missing and the disk has room to spare.
void keep_disk_reserve(const std::string& warehouse);
/// Removes it, if the disk is all but full.
void spend_disk_reserve(const std::string& warehouse);

}  // namespace hq
