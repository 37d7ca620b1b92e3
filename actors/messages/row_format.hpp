#pragma once

#include "actors/messages/table.hpp"
#include "serde/serde.hpp"

namespace hq {

/// What a SerDe needs to know of `storage`, which is the table's own or that of one of its partitions.
inline RowFormat row_format_of(const Table& table, const StorageDescriptor& storage) {
  RowFormat format{
      .subject = table.name.empty() ? "directory " + storage.location : "table " + table.qualified_name(),
      .storage = storage.format,
      .table_properties = table.properties,
  };
  for (const TableColumn& column : storage.columns) {
    format.columns.push_back({column.name, column.type});
  }
  return format;
}

}  // namespace hq
