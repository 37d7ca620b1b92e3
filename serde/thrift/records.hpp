#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/batch.hpp"
#include "core/vector_builder.hpp"
#include "serde/thrift/schema.hpp"

namespace hq::thrift {

/// Adds a record's values to the builders, one a column and null for a column that is not wanted. A field
/// that the record lacks is NULL, and one that the schema lacks is passed over. Throws an execution error
/// that says what is wrong with the record, but not which it is; the builders are then of no more use.
void decode_record(const Schema& schema, std::string_view record, std::span<VectorBuilder* const> columns);

/// Appends a row's record, which has no fields for NULLs. Throws for a NULL in an array, map or union.
void encode_record(const Schema& schema, const Batch& batch, size_t row, std::string& out);

}  // namespace hq::thrift
