#pragma once

#include <memory>

#include "core/functions/regex.hpp"
#include "serde/serde.hpp"
#include "serde/text/text_format.hpp"

namespace hq {

/// Column i is group i + 1 of `pattern`, or NULL if there is no such group. `format` outlives the reader.
std::unique_ptr<RecordReader> make_regex_reader(const TextFormat& format, Regex pattern,
                                                const ReadRequest& request, const StatementContext& context);

}  // namespace hq
