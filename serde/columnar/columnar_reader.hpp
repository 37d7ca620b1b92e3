#pragma once

#include "serde/columnar/columnar_kind.hpp"
#include "serde/serde.hpp"

namespace hq {

/// An error names the file.
std::unique_ptr<ColumnarFile> open_columnar_file(const ColumnarKind& kind, const FileStatus& file,
                                                 bool only_module = false);

/// `format` outlives the reader.
std::unique_ptr<RecordReader> make_columnar_reader(const ColumnarKind& kind, const RowFormat& format,
                                                   const ReadRequest& request,
                                                   const StatementContext& context);

}  // namespace hq
