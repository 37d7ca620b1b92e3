#include "actors/compiler/analyzer/ddl/java_tables.hpp"

#include "actors/messages/row_format.hpp"
#include "actors/messages/table_parts.hpp"
#include "serde/java/java_serde.hpp"

namespace hq {

void consult_java_serde(const Table& table, StorageDescriptor& storage, bool keeps_columns,
                        const StatementContext& context) {
  RowFormat format = row_format_of(table, storage);
  note_serde_jars(format, context);
  storage.format = format.storage;
  if (!runs_in_java(format)) {
    return;
  }
  std::vector<TableColumn> columns;
  for (const Field& field : java_serde_columns(format, context)) {
    const std::optional<size_t> declared = find_column(storage.columns, field.name);
    columns.push_back(declared ? storage.columns[*declared] : TableColumn{.name = field.name});
    columns.back().type = field.type;
  }
  if (!keeps_columns) {
    storage.columns = std::move(columns);
  }
}

}  // namespace hq
