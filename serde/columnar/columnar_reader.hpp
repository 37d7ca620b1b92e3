#pragma once

#include <fmt/core.h>

#include "serde/column_conversion.hpp"
#include "serde/columnar/columnar_kind.hpp"
#include "serde/serde.hpp"

namespace hq {

/// Runs `body`, and turns whatever a library throws into an error that names the file.
template <class Body>
auto reading_columnar(const ColumnarKind& kind, const std::string& path, Body body) {
  try {
    return body();
  } catch (const std::exception& cause) {
    throw execution_error(fmt::format("Cannot read {} as {}: {}", path, kind.name, cause.what()));
  }
}

/// An error names the file.
std::unique_ptr<ColumnarFile> open_columnar_file(const ColumnarKind& kind, const FileStatus& file,
                                                 bool only_module = false);

/// How the columns of the file at `path` are matched with those of `format`, and converted.
ConversionRules rules_for_file(const ColumnarKind& kind, const RowFormat& format, const ColumnarFile& file,
                               const std::string& path, const StatementContext& context);

/// `format` outlives the reader.
std::unique_ptr<RecordReader> make_columnar_reader(const ColumnarKind& kind, const RowFormat& format,
                                                   const ReadRequest& request,
                                                   const StatementContext& context);

}  // namespace hq
