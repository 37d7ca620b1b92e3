#pragma once

#include <memory>
#include <span>
#include <string>

#include "serde/byte_stream.hpp"

// Each sync waits for the disk, so a statement that writes many files syncs them together, at its end.
namespace hq {

/// Like `make_file_byte_sink`, but `finish` does not sync.
std::unique_ptr<ByteSink> make_unsynced_file_sink(const std::string& path);

/// Returns when the content of these files is on disk.
void sync_files(std::span<const std::string> paths);
/// Returns when the names in these folders are on disk.
void sync_folders(std::span<const std::string> paths);

}  // namespace hq
