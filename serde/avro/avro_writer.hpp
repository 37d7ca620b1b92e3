#pragma once

#include "serde/avro/table_schema.hpp"

namespace hq::avro {

/// Each field of the schema takes the column of its name. `format` outlives the writer.
std::unique_ptr<RecordWriter> make_avro_writer(const RowFormat& format, const TableSchema& schema,
                                               std::unique_ptr<ByteSink> output,
                                               const StatementContext& context);

}  // namespace hq::avro
