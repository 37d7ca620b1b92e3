#pragma once

#include "serde/avro/schema.hpp"
#include "serde/serde.hpp"

namespace hq::avro {

/// Each column is the field of that name in `wanted`. `format` outlives the reader.
std::unique_ptr<RecordReader> make_avro_reader(const RowFormat& format, SchemaPtr wanted,
                                               const ReadRequest& request, const StatementContext& context);

/// The schema in a file's header, with every logical type understood. An error names the file.
SchemaPtr read_file_schema(const FileStatus& file);

}  // namespace hq::avro
