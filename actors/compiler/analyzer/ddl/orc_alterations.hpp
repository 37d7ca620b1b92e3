#pragma once

#include "actors/messages/table.hpp"
#include "core/settings.hpp"
#include "parser/ast/alter.hpp"

// Columns of ORC files are matched by position, so Hive refuses the changes that would shift them, unless
// hive.exec.schema.evolution is off.
namespace hq {

void check_orc_columns(const ast::alter::AddColumns& add, const StorageDescriptor& storage,
                       const Settings& settings);
void check_orc_columns(const ast::alter::ChangeColumn& change, const StorageDescriptor& storage,
                       const Settings& settings);
void check_orc_format(const StorageFormat& before, const StorageFormat& after, const Settings& settings);

}  // namespace hq
