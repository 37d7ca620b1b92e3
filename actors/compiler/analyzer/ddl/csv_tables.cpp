#include "actors/compiler/analyzer/ddl/csv_tables.hpp"

#include <fmt/core.h>

#include <utility>

#include "actors/messages/row_format.hpp"
#include "core/ascii.hpp"
#include "serde/csv/csv_serde.hpp"

namespace hq {

void keep_csv_columns_strings(const Table& table, StorageDescriptor& storage,
                              const StatementContext& context) {
  if (!has_only_strings(row_format_of(table, storage))) {
    return;
  }
  std::vector<std::string> changed;
  for (TableColumn& column : storage.columns) {
    if (!std::exchange(column.type, TypeKind::string).is(TypeKind::string)) {
      changed.push_back(column.name);
    }
  }
  if (!changed.empty()) {
    context.warnings.add(
        {.text =
             fmt::format("OpenCSVSerde makes every column a string, also {}. To keep the types, declare them "
                         "with the property hq.csv.typed set to true.",
                         join(changed, ", "))});
  }
}

void warn_of_csv_defaults(const Table& table, const StatementContext& context) {
  const RowFormat format = row_format_of(table, table.storage);
  if (has_only_strings(format) && !format.property("hq.csv.null") && !format.property("escapeChar")) {
    context.warnings.add(
        {.text =
             "OpenCSVSerde reads an empty field as '', never as NULL, and drops backslashes. The property "
             "hq.csv.null names a text for NULL, and escapeChar='' keeps backslashes."});
  }
}

}  // namespace hq
