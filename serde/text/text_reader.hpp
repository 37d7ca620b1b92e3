#pragma once

#include <memory>

#include "serde/serde.hpp"
#include "serde/text/text_format.hpp"

namespace hq {

/// `format` outlives the reader.
std::unique_ptr<RecordReader> make_text_reader(const TextFormat& format, const ReadRequest& request,
                                               const StatementContext& context);

}  // namespace hq
