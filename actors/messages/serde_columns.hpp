#pragma once

#include <span>
#include <vector>

#include "actors/messages/table.hpp"
#include "serde/stored_schema.hpp"

// Tables whose columns come from their SerDe's schema, such as `avro.schema.url`. That schema is read for
// each statement, since its file may change. The catalog's own list counts again once the schema is taken
// away.
namespace hq {

bool has_serde_columns(const Table& table);

/// Throws a semantic error if the schema cannot be read, or does not go with the rest of the definition.
std::vector<TableColumn> serde_columns(const Table& table);

/// The table as statements see it.
TablePtr with_serde_columns(TablePtr table);

/// Whether a partition's files are matched with the table's columns by name, not read by its own columns.
bool follows_table_schema(const Table& table, const StorageDescriptor& partition);

std::vector<TableColumn> table_columns_of(std::span<const SchemaColumn> columns);

}  // namespace hq
