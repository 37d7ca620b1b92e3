#pragma once

#include "serde/columnar/module_interface.hpp"

namespace hq {

/// Opens a Parquet file of flat columns in the common encodings with hq's own decoder, which saves loading
/// the module and keeps dictionaries. For any other file it returns null, and leaves `file` to the caller.
std::unique_ptr<ColumnarFile> open_flat_parquet(std::unique_ptr<InputFile>& file, uint64_t size);

}  // namespace hq
