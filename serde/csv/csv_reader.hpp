#pragma once

#include <memory>

#include "serde/csv/csv_dialect.hpp"
#include "serde/text/text_format.hpp"

namespace hq {

/// `format` and `dialect` outlive the reader.
std::unique_ptr<RecordReader> make_csv_reader(const TextFormat& format, const CsvDialect& dialect,
                                              const ReadRequest& request, const StatementContext& context);

}  // namespace hq
