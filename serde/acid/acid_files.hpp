#pragma once

#include <span>
#include <vector>

#include "serde/serde.hpp"

namespace hq {

/// A table property: the write ids that Hive never committed, with commas between them.
constexpr const char* aborted_writes_property = "hq.aborted.write.ids";

/// The files that hold the current rows of a table or partition whose `entries` have Hive's transactional
/// folders, each as a whole range. It reads the delete events. Throws where the files leave open which rows
/// count.
std::vector<FileRange> list_acid_files(std::span<const FileStatus> entries, const RowFormat& format,
                                       const StatementContext& context);

/// Whether such a file must be one range.
bool must_be_read_whole(const FileRange& file);

}  // namespace hq
