#pragma once

#include "actors/messages/table.hpp"
#include "core/statement_context.hpp"

namespace hq {

/// For a format that a statement has just defined. If its SerDe is a Java class, notes the jars in `storage`,
/// and unless `keeps_columns` takes the columns from the class. Throws if the class cannot be used.
void consult_java_serde(const Table& table, StorageDescriptor& storage, bool keeps_columns,
                        const StatementContext& context);

}  // namespace hq
