#pragma once

#include "actors/messages/table.hpp"
#include "core/statement_context.hpp"

// What defining a table means under OpenCSVSerde. Both do nothing for another SerDe.
namespace hq {

/// Makes the columns strings, as Hive does, and warns if that changes any.
void keep_csv_columns_strings(const Table& table, StorageDescriptor& storage,
                              const StatementContext& context);

/// For a new table that leaves NULLs and backslashes to Hive's defaults.
void warn_of_csv_defaults(const Table& table, const StatementContext& context);

}  // namespace hq
