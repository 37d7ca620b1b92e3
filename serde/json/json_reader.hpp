#pragma once

#include <memory>

#include "serde/json/json_dialect.hpp"
#include "serde/text/text_format.hpp"

namespace hq {

/// `format` and `dialect` outlive the reader.
std::unique_ptr<RecordReader> make_json_reader(const TextFormat& format, const JsonDialect& dialect,
                                               const ReadRequest& request, const StatementContext& context);

}  // namespace hq
