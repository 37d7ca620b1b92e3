#pragma once

#include <memory>

#include "serde/serde.hpp"
#include "serde/text/text_format.hpp"

namespace hq {

/// It writes the header and footer lines that a reader will skip. `format` outlives the writer.
std::unique_ptr<RecordWriter> make_text_writer(const TextFormat& format, std::unique_ptr<ByteSink> output,
                                               const StatementContext& context);

}  // namespace hq
