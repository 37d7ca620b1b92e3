#pragma once

#include <parquet/file_reader.h>

#include "serde/columnar/module/parquet_schema.hpp"
#include "serde/columnar/module_interface.hpp"

namespace hq {

/// False if the statistics or the Bloom filter of a row group show that none of its rows passes the test.
/// `field` is the tested one.
bool may_pass(parquet::ParquetFileReader& file, int group, const ParquetNode& field, const ColumnTest& test);

}  // namespace hq
