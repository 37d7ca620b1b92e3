#pragma once

#include <memory>

#include "serde/editing/record_patch.hpp"

namespace hq {

/// Copies the bytes of a text file, but for the lines of the edited rows. `reader` says where each row
/// starts. The copy has the file's codec and encoding.
std::unique_ptr<FileEditor> make_line_editor(const EditRequest& request, const LineFormat& format,
                                             std::unique_ptr<RecordReader> reader,
                                             std::unique_ptr<RecordPatch> patch,
                                             std::unique_ptr<ByteSink> output,
                                             const StatementContext& context);

}  // namespace hq
