#pragma once

#include "hq/statement.hpp"

/// Of Arrow's C stream interface. Your Arrow library defines it, as does `hq/arrow_abi.h`.
struct ArrowArrayStream;

namespace hq {

/// Fills `out` with a stream of the statement's unread rows, and returns at once. The stream's calls wait as
/// `shape` and `next` do; after a failure `get_last_error` gives its `failure_line`. The stream holds the
/// statement until it is released, and arrays own their memory.
void export_arrow_stream(Statement statement, ArrowArrayStream* out);

}  // namespace hq
